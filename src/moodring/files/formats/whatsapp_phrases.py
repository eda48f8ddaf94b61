"""Telling what WhatsApp writes into a chat, in the phone's language, from what people write."""

import re

_SPACE = "[ \u00a0\u202f]?"
MORNING = (
    rf"a\.?{_SPACE}m\.?|vorm\.|da manhã|da madrugada|de la mañana|ÖÖ|π\.μ\.|ص"
    "|上午|凌晨|清晨|早上|午前|오전"
)
AFTERNOON = (
    rf"p\.?{_SPACE}m\.?|nachm\.|da tarde|da noite|de la tarde|de la noche|ÖS|μ\.μ\.|م"
    "|下午|中午|傍晚|晚上|午後|오후"
)

# iOS puts this mark before all of its own words, so on iOS only deletions need a list.
_MARK = "\u200e"
_DELETED = re.compile(
    "(?:"
    "This message was deleted|Message deleted|You deleted this message"
    "|Waiting for this message(?:\\. This may take a while)?"
    "|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht"
    "|Se eliminó este mensaje|Este mensaje fue eliminado|Eliminaste este mensaje"
    "|Ce message a été supprimé|Vous avez supprimé ce message"
    "|Mensagem apagada|Es[st]a mensagem foi (?:apagada|eliminada)|Você apagou es[st]a mensagem"
    "|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    "|Dit bericht is verwijderd|(?:U hebt|Je hebt) dit bericht verwijderd"
    "|Данное сообщение удалено|Это сообщение удалено|Вы удалили (?:данное|это) сообщение"
    "|Bu mesaj silindi|Bu mesajı sildiniz|Pesan ini (?:telah )?dihapus|Anda (?:telah )?menghapus pesan ini"
    "|Ta wiadomość została usunięta|Detta meddelande har raderats|Det här meddelandet har raderats"
    ")(?: (?:by|as) admin.*?)?\\.?"
)
_CALL = re.compile(
    "(?i:(?:Missed|Silenced) (?:group )?(?:voice|video) call|Verpasster (?:Sprach|Video)anruf"
    "|(?:Llamada(?: de voz)?|Videollamada) perdida|Appel (?:vocal|vidéo) manqué"
    "|Chamada de (?:voz|vídeo) perdida|(?:Chiamata vocale|Videochiamata) persa|Gemiste (?:spraak|video)oproep"
    "|Пропущенный (?:аудио|видео)звонок|Cevapsız (?:sesli|görüntülü) arama|Panggilan \\w+ tak terjawab)"
    f"(?:[,.] {_MARK}?(?:Tap|Click) to call back)?"
)
_OMITTED = (
    "omitted|ausgeschlossen|weggelassen|omitid[oa]s?|omise?s?|absente?|omess[oaie]|ocult[oa]s?"
    "|não revelado|weggelaten|медиафайлов|отсутствует|dahil edilmedi|tidak disertakan|pominięto"
    "|utelämna\\w*|udeladt|utelatt|jätetty pois|省略|忽略|メディアなし|제외됨|استبعاد|המדיה|मीडिया"
)
_EDITED = (
    "This message was edited|Diese Nachricht wurde bearbeitet|Se editó este mensaje"
    "|Ce message a été modifié|Mensagem editada|Es[st]a mensagem foi editada"
    "|Questo messaggio è stato modificato|Dit bericht is bewerkt"
    "|Сообщение изменено|Bu mesaj düzenlendi|Pesan ini (?:telah )?diedit"
)
_ATTACHED = (
    "file attached|Datei angehängt|archivo adjunto|fichier joint|arquivo anexado|ficheiro anexado"
    "|file allegato|bestand bijgevoegd|файл добавлен|dosya ekli|file terlampir"
)
_ANDROID_PLACEHOLDER = re.compile(
    rf"{_MARK}?(?:<[^<>\n]{{0,40}}(?i:{_OMITTED})[^<>\n]{{0,40}}>"
    rf"|[^\n]{{1,255}}\.\w+ (?:\((?:{_ATTACHED})\)|<{_MARK}?attached>))(?:\n|\Z)"
)
_EDIT_NOTE = re.compile(rf"(?:{_MARK}<[^<>\n]{{1,60}}>|<(?:{_EDITED})\.?>)\Z")
_IOS_MEDIA = re.compile(rf"{_MARK}(?:<[^<>\n]*>|[^{_MARK}\n]{{0,40}}(?i:{_OMITTED})[^{_MARK}\n]{{0,20}})")
_IOS_DOCUMENT = re.compile(rf"\A[^\n{_MARK}]+\.\w{{2,5}}(?: • {_MARK}?[^{_MARK}\n]*| ?)\Z")
_IOS_POLL = re.compile(rf"{_MARK}[^\W\d]+ ?:\n")
_PLACE = re.compile(rf"{_MARK}?[\w ]{{1,20}}: https://maps\.google\.com/\S+")


def android_text(body: str) -> str | None:
    """The sender's words: none for media and deleted messages, or only a caption. None for a call."""
    if _CALL.fullmatch(body.removeprefix(_MARK)):
        return None
    body = _without_edit_note(body)
    if placeholder := _ANDROID_PLACEHOLDER.match(body):
        return body[placeholder.end() :]
    # Android writes `null` for a call or a view-once message.
    return "" if body == "null" or _has_no_words(body) else body


def ios_text(body: str, line_is_marked: bool) -> str | None:
    """As for Android, and None for a notice, which iOS gives a sender. A marked line has an attachment."""
    if _has_no_words(body):
        return ""
    if _MARK not in body:  # old chats have no marks
        return android_text(body) if body != "null" else body
    if _IOS_POLL.match(body):
        return body.replace(_MARK, "")
    caption = _IOS_MEDIA.sub("", body).strip()
    if caption.startswith(_MARK):
        return "" if line_is_marked else None
    return "" if line_is_marked and _IOS_DOCUMENT.match(caption) else caption


def _without_edit_note(body: str) -> str:
    return _EDIT_NOTE.sub("", body).rstrip() if body.endswith(">") else body


def _has_no_words(body: str) -> bool:
    return bool(_DELETED.fullmatch(body.removeprefix(_MARK)) or _PLACE.fullmatch(body))
