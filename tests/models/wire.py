"""The Anthropic Messages, OpenAI Chat Completions and OpenAI Responses formats."""

import json
from uuid import uuid4

_CHUNK = 24
"""Characters in a streamed piece: a few tokens, as the real services send."""


def _pieces(text):
    return [text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK)]


def _text(content):
    if isinstance(content, list):
        return "\n".join(_text(block.get("text") or block.get("content")) for block in content)
    return content or ""


def _said(body, *roles):
    return [_text(message.get("content")) for message in body["messages"] if message["role"] in roles]


def _tokens(request, reply):
    return reply.input_tokens or len(request.raw) // 4, len(reply.text + json.dumps(reply.calls)) // 4


def _arguments(args):
    """A string is sent as it is, so that it can be broken JSON."""
    return args if isinstance(args, str) else json.dumps(args)


def _id(prefix):
    return f"{prefix}_{uuid4().hex}"


class Anthropic:
    name = "anthropic"

    def read(self, body):
        return _text(body.get("system")), _said(body, "user"), len(_said(body, "assistant"))

    def unanswered(self, body):
        blocks = [b for m in body["messages"] if isinstance(m["content"], list) for b in m["content"]]
        return {b["id"] for b in blocks if b["type"] == "tool_use"} - {b.get("tool_use_id") for b in blocks}

    def error(self, refusal):
        return {"type": "error", "error": {"type": refusal.kind, "message": refusal.message}}

    def whole(self, request, reply):
        used, written = _tokens(request, reply)
        text = [{"type": "text", "text": reply.text}] if reply.text else []
        calls = [{"type": "tool_use", "id": _id("toolu"), "name": n, "input": a} for n, a in reply.calls]
        return {
            "id": _id("msg"),
            "type": "message",
            "role": "assistant",
            "model": request.body["model"],
            "content": text + calls,
            "stop_reason": "tool_use" if calls else "end_turn",
            "stop_sequence": None,
            "usage": {"input_tokens": used, "output_tokens": written},
        }

    def events(self, request, reply):
        whole = self.whole(request, reply)
        usage = {**whole["usage"], "output_tokens": 1}
        yield {
            "type": "message_start",
            "message": {**whole, "content": [], "stop_reason": None, "usage": usage},
        }
        for index, block in enumerate(whole["content"]):
            if block["type"] == "text":
                start = {**block, "text": ""}
                deltas = [{"type": "text_delta", "text": piece} for piece in _pieces(block["text"])]
            else:
                start = {**block, "input": {}}
                pieces = _pieces(_arguments(block["input"]))
                deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]
            yield {"type": "content_block_start", "index": index, "content_block": start}
            yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
            yield {"type": "content_block_stop", "index": index}
        yield {
            "type": "message_delta",
            "delta": {"stop_reason": whole["stop_reason"], "stop_sequence": None},
            "usage": {"output_tokens": whole["usage"]["output_tokens"]},
        }
        yield {"type": "message_stop"}


class _OpenAI:
    def error(self, refusal):
        return {
            "error": {"message": refusal.message, "type": refusal.kind, "param": None, "code": refusal.code}
        }


class Chat(_OpenAI):
    name = "chat"

    def read(self, body):
        system = "\n".join(_said(body, "system", "developer"))
        return system, _said(body, "user", "tool"), len(_said(body, "assistant"))

    def unanswered(self, body):
        calls = {call["id"] for message in body["messages"] for call in message.get("tool_calls") or ()}
        return calls - {message.get("tool_call_id") for message in body["messages"]}

    def whole(self, request, reply):
        used, written = _tokens(request, reply)
        calls = [
            {"id": _id("call"), "type": "function", "function": {"name": name, "arguments": _arguments(args)}}
            for name, args in reply.calls
        ]
        message = {"role": "assistant", "content": reply.text or None, "tool_calls": calls or None}
        return {
            "id": _id("chatcmpl"),
            "object": "chat.completion",
            "created": 1_800_000_000,
            "model": request.body["model"],
            "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}],
            "usage": {"prompt_tokens": used, "completion_tokens": written, "total_tokens": used + written},
        }

    def events(self, request, reply):
        whole = self.whole(request, reply)
        choice = whole["choices"][0]
        base = {**whole, "object": "chat.completion.chunk", "usage": None}

        def chunk(delta, finish=None):
            return {**base, "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}

        yield chunk({"role": "assistant"})
        yield from (chunk({"content": piece}) for piece in _pieces(reply.text))
        for index, call in enumerate(choice["message"]["tool_calls"] or ()):
            function = call["function"]
            yield chunk({"tool_calls": [{**call, "index": index, "function": {**function, "arguments": ""}}]})
            for piece in _pieces(function["arguments"]):
                yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
        yield chunk({}, choice["finish_reason"])
        yield {**base, "choices": [], "usage": whole["usage"]}
        yield "[DONE]"


class Responses(_OpenAI):
    name = "responses"

    def read(self, body):
        system, told, turn, replying = [body.get("instructions") or ""], [], 0, False
        for item in body["input"]:
            own = item.get("role") == "assistant" or item.get("type") == "function_call"
            turn += own and not replying
            replying = own
            if not own:
                text = _text(item.get("content") or item.get("output"))
                (system if item.get("role") in ("system", "developer") else told).append(text)
        return "\n".join(system), told, turn

    def unanswered(self, body):
        def ids(kind):
            return {item["call_id"] for item in body["input"] if item.get("type") == kind}

        return ids("function_call") - ids("function_call_output")

    def whole(self, request, reply):
        used, written = _tokens(request, reply)
        content = [{"type": "output_text", "text": reply.text, "annotations": []}]
        text = [{"type": "message", "id": _id("msg"), "role": "assistant", "content": content}]
        calls = [
            {"type": "function_call", "id": _id("fc"), "call_id": _id("call"), "name": name}
            | {"arguments": _arguments(args)}
            for name, args in reply.calls
        ]
        return {
            "id": _id("resp"),
            "object": "response",
            "created_at": 1_800_000_000,
            "model": request.body["model"],
            "status": "completed",
            "output": [{**item, "status": "completed"} for item in (text if reply.text else []) + calls],
            "parallel_tool_calls": True,
            "tool_choice": "auto",
            "tools": [],
            "usage": {
                "input_tokens": used,
                "input_tokens_details": {"cached_tokens": 0},
                "output_tokens": written,
                "output_tokens_details": {"reasoning_tokens": 0},
                "total_tokens": used + written,
            },
        }

    def events(self, request, reply):
        for number, event in enumerate(self._events(self.whole(request, reply))):
            yield {**event, "sequence_number": number}

    def _events(self, whole):
        begun = {**whole, "status": "in_progress", "output": [], "usage": None}
        yield {"type": "response.created", "response": begun}
        for index, item in enumerate(whole["output"]):
            if item["type"] == "message":
                kind, text, empty = "output_text", item["content"][0]["text"], {"content": []}
            else:
                kind, text, empty = "function_call_arguments", item["arguments"], {"arguments": ""}
            where = {"output_index": index, "item_id": item["id"], "content_index": 0}
            yield {"type": "response.output_item.added", "output_index": index, "item": item | empty}
            yield from ({"type": f"response.{kind}.delta", "delta": piece} | where for piece in _pieces(text))
            yield {"type": "response.output_item.done", "output_index": index, "item": item}
        yield {"type": "response.completed", "response": whole}


WIRES = {"/v1/messages": Anthropic(), "/v1/chat/completions": Chat(), "/v1/responses": Responses()}
