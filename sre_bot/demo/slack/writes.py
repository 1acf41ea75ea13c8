"""The Web API methods that post, edit, stream, upload and open dialogs."""

import time
from dataclasses import dataclass, field

from sre_bot.demo.slack.limits import check_blocks, shown_text
from sre_bot.demo.slack.workspace import (
    APP_ID,
    BOT_ID,
    BOT_USER,
    TEAM,
    Channel,
    Json,
    SlackRefusal,
    StandInWorkspace,
)

_AUTHOR = {"user": BOT_USER, "bot_id": BOT_ID, "app_id": APP_ID, "team": TEAM}
_TASK_STATUSES = ("pending", "in_progress", "complete", "error")
_STREAM_BYTES = 11_000


@dataclass
class ReceivedStream:
    mode: str
    started: float = field(default_factory=time.monotonic)
    chunks: list[Json] = field(default_factory=list)
    stopped: bool = False


class Writes:
    def __init__(self, workspace: StandInWorkspace) -> None:
        self.workspace = workspace
        self.stream_lifetime = 300.0
        self.streams: dict[str, ReceivedStream] = {}
        self.ephemerals: list[Json] = []
        self.modals: list[Json] = []
        self.files: dict[str, Json] = {}
        self.triggers: dict[str, float] = {}

    def post_message(self, args: Json) -> Json:
        channel = self._writable(args)
        content = _content(args)
        content["text"] = content["text"][:40_000]
        message = self.workspace.add(channel, {**_AUTHOR, **content, "thread_ts": args.get("thread_ts")})
        return {"channel": channel.id, "ts": message["ts"], "message": message}

    def post_ephemeral(self, args: Json) -> Json:
        channel = self._writable(args)
        if args.get("user") not in self.workspace.users:
            raise SlackRefusal("user_not_in_channel")
        self.ephemerals.append({**_content(args), "channel": channel.id, "user": args["user"]})
        self.workspace.notify()
        return {"message_ts": f"{time.time():.6f}"}

    def update(self, args: Json) -> Json:
        channel, ts = self._own(args, "cant_update_message")
        if self.is_streaming(ts):
            raise SlackRefusal("streaming_state_conflict")
        if len(args.get("text", "")) > 4000:
            raise SlackRefusal("msg_too_long")
        return {"channel": channel.id, "ts": ts, "message": self.workspace.edit(channel, ts, _content(args))}

    def delete(self, args: Json) -> Json:
        channel, ts = self._own(args, "cant_delete_message")
        self.workspace.delete(channel, ts)
        return {"channel": channel.id, "ts": ts}

    def start_stream(self, args: Json) -> Json:
        channel = self._writable(args)
        channel.message(args.get("thread_ts", ""), missing="invalid_thread_ts")
        if channel.kind != "im":
            for name in ("recipient_user_id", "recipient_team_id"):
                if not args.get(name):
                    raise SlackRefusal(f"missing_{name}")
            if args["recipient_user_id"] not in self.workspace.users:
                raise SlackRefusal("invalid_arguments")
        stream = ReceivedStream("chunks" if "chunks" in args else "markdown_text")
        content = _extend(stream, args)
        message = self.workspace.add(channel, {**_AUTHOR, **content, "thread_ts": args["thread_ts"]})
        self.streams[message["ts"]] = stream
        return {"channel": channel.id, "ts": message["ts"]}

    def append_stream(self, args: Json) -> Json:
        channel, ts = self._own(args, "message_not_owned_by_app")
        if not self.is_streaming(ts):
            raise SlackRefusal("message_not_in_streaming_state")
        channel.messages[ts].update(_extend(self.streams[ts], args))
        self.workspace.notify()
        return {"channel": channel.id, "ts": ts}

    def stop_stream(self, args: Json) -> Json:
        check_blocks(args.get("blocks", []))
        result = self.append_stream(args)
        channel, ts = self._own(args, "message_not_owned_by_app")
        self.streams[ts].stopped = True
        blocks = channel.messages[ts]["blocks"] + args.get("blocks", [])
        self.workspace.edit(channel, ts, {"blocks": blocks, "metadata": _metadata(args)})
        return result

    def is_streaming(self, ts: str) -> bool:
        stream = self.streams.get(ts)
        return bool(
            stream and not stream.stopped and time.monotonic() - stream.started < self.stream_lifetime
        )

    def reserve_upload(self, args: Json, url: str) -> Json:
        if not args.get("filename") or not int(args.get("length", 0)):
            raise SlackRefusal("invalid_arguments")
        file_id = f"F{len(self.files) + 1:09d}"
        self.files[file_id] = {"name": args["filename"], "size": int(args["length"])}
        return {"file_id": file_id, "upload_url": f"{url}/upload/{file_id}"}

    def complete_upload(self, args: Json) -> Json:
        channel = self._writable({"channel": args.get("channel_id")})
        shared = []
        for file in args["files"]:
            upload = self.files.get(file["id"], {})
            if len(upload.get("content", b"")) != upload.get("size"):
                raise SlackRefusal("file_not_found")
            shared.append({**file, "name": upload["name"], "size": upload["size"]})
        content = {"files": shared, "text": args.get("initial_comment"), "thread_ts": args.get("thread_ts")}
        self.workspace.add(channel, {**_AUTHOR, **content})
        return {"files": shared}

    def describe_file(self, args: Json, url: str) -> Json:
        if (file := self.files.get(args.get("file", ""))) is None:
            raise SlackRefusal("file_not_found")
        facts = {name: value for name, value in file.items() if name != "content"}
        return {"file": {"id": args["file"], "url_private": f"{url}/files-pri/{args['file']}", **facts}}

    def open_view(self, args: Json) -> Json:
        issued, view = self.triggers.pop(args.get("trigger_id", ""), None), args["view"]
        if issued is None or time.monotonic() - issued > 3:
            raise SlackRefusal("expired_trigger_id")
        needs_submit = any(block["type"] == "input" for block in view["blocks"]) and "submit" not in view
        if needs_submit or len(view["title"]["text"]) > 24 or len(view.get("private_metadata", "")) > 3000:
            raise SlackRefusal("invalid_arguments")
        check_blocks(view["blocks"], modal=True)
        self.modals.append({**view, "id": f"V{len(self.modals) + 1:09d}", "team_id": TEAM})
        self.workspace.notify()
        return {"view": self.modals[-1]}

    def _writable(self, args: Json) -> Channel:
        channel = self.workspace.channels.get(args.get("channel") or "")
        if channel is None or (channel.kind != "public" and not channel.joined):
            raise SlackRefusal("channel_not_found")
        if channel.archived:
            raise SlackRefusal("is_archived")
        if not channel.joined:
            raise SlackRefusal("not_in_channel")
        return channel

    def _own(self, args: Json, refusal: str) -> tuple[Channel, str]:
        channel = self._writable(args)
        if channel.message(args.get("ts", "")).get("bot_id") != BOT_ID:
            raise SlackRefusal(refusal)
        return channel, args["ts"]


def _content(args: Json) -> Json:
    blocks = args.get("blocks")
    if "markdown_text" in args:
        if blocks or args.get("text"):
            raise SlackRefusal("markdown_text_conflict")
        blocks = [{"type": "markdown", "text": args["markdown_text"]}]
    if not (blocks or args.get("text") or args.get("attachments")):
        raise SlackRefusal("no_text")
    check_blocks(blocks or [])
    content = {"text": args.get("text", ""), "blocks": blocks, "attachments": args.get("attachments")}
    return {**content, "metadata": _metadata(args)}


def _metadata(args: Json) -> Json | None:
    metadata: Json | None = args.get("metadata")
    return metadata if metadata and "." not in metadata["event_type"] else None


def _extend(stream: ReceivedStream, args: Json) -> Json:
    """Adds a call's chunks to the stream, and returns the content of its message."""
    if ("markdown_text" if stream.mode == "chunks" else "chunks") in args:
        raise SlackRefusal("streaming_mode_mismatch")
    added = args.get("chunks", [])
    if "markdown_text" in args:
        added = [{"type": "markdown_text", "text": args["markdown_text"]}]
    blocks = _assemble([*stream.chunks, *added])
    if sum(len(text.encode()) for text in shown_text(blocks)) > _STREAM_BYTES:
        raise SlackRefusal("msg_too_long")
    stream.chunks += added
    return {"blocks": blocks, "text": "".join(b["text"] for b in blocks if b["type"] == "markdown")}


def _assemble(chunks: list[Json]) -> list[Json]:
    blocks: list[Json] = []
    plan: Json = {"type": "plan", "title": ""}
    tasks: dict[str, Json] = {}
    for chunk in chunks:
        kind = chunk.get("type")
        if kind in ("plan_update", "task_update"):
            if any(len(text) > 256 for text in shown_text(chunk)):
                raise SlackRefusal("invalid_chunks")
            blocks += [] if plan in blocks else [plan]
        if kind == "markdown_text" and blocks and blocks[-1]["type"] == "markdown":
            blocks[-1]["text"] += chunk["text"]
        elif kind == "markdown_text":
            blocks.append({"type": "markdown", "text": chunk["text"]})
        elif kind == "blocks":
            check_blocks(chunk["blocks"])
            blocks += [dict(block) for block in chunk["blocks"]]
        elif kind == "plan_update":
            plan["title"] = chunk["title"]
        elif kind == "task_update" and chunk.get("status") in _TASK_STATUSES and chunk.get("title"):
            task = tasks.setdefault(chunk["id"], {})
            # Slack appends to a task's details, going by its users' reports.
            task.update(chunk, details=task.get("details", "") + chunk.get("details", ""))
        else:
            raise SlackRefusal("invalid_chunks")
    if len(tasks) > 50:
        raise SlackRefusal("invalid_chunks")
    plan["tasks"] = list(tasks.values())
    return blocks
