"""Greetings, thanks and acknowledgements, which get a fixed line and cost no model call."""

import re

_GREETING = (
    "Hi. Ask me what is firing, what changed, who is on call, or why a service is failing."
    " Say `help` to see what I can read."
)
NOD = "👍"

_HELLO = (
    r"hi|hiya|hey|hello|howdy|yo|(?:good )?(?:morning|afternoon|evening)|are you there|hola|hallo"
    r"|bonjour|salut"
    r"|olá|ciao|привет|你好|こんにちは|안녕하세요|wave|👋"
)
_THANKS = (
    r"thanks?(?: you)?|thx|ty|tyvm|cheers|ack(?:ed|nowledged)?|ok(?:ay)?|kk?|got it|noted"
    r"|understood|roger(?: that)?"
    r"|will do|cool|nice|great|perfect|awesome|makes sense|sounds good|good bot|appreciated"
    r"|that helps|that helped"
    r"|danke(?: schön)?|vielen dank|(?:muchas )?gracias|merci(?: beaucoup)?|obrigad[oa]|grazie"
    r"|bedankt|tack|dzięki"
    r"|спасибо|дякую|谢谢|ありがとう(?:ございます)?|감사합니다"
    r"|\+1|thumbsup|pray|ok_hand|raised_hands|white_check_mark|tada|👍|🙏|👌|🙌|✅|🎉"
)
_PADDING = r"a lot|so much|very much|again|there|bot|mate|for (?:that|the help|your help)|skin-tone-\d"
_LONGEST = 80
_WORD = re.compile(r"[\w+-]+|[^\s.,!:;()！。\ufe0f\U0001f3fb-\U0001f3ff]")
"""Matches a word, a symbol or an emoji. Punctuation and skin tones are skipped."""


def _made_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?:many|much) )?(?:{words}) (?:(?:{words}|{_PADDING}) )*+")


_REPLIES = {_made_of(_HELLO): _GREETING, _made_of(_THANKS): NOD}


def reply_to_small_talk(text: str) -> str | None:
    """The fixed reply, if the whole message is small talk. "Ok?" is a question and gets none."""
    if len(text) > _LONGEST:
        return None
    words = "".join(f"{word} " for word in _WORD.findall(text.casefold().replace("there?", "there")))
    return next((reply for pattern, reply in _REPLIES.items() if pattern.fullmatch(words)), None)
