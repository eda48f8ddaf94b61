"""WhatsApp chats from phones of many regions."""

import pytest

from moodring import MoodringError


@pytest.mark.parametrize(
    "stamp",
    [
        "3/14/24, 9:05\u202fPM -",
        "14/03/2024, 21:05 -",
        "14/03/2024 21:05 -",
        "14.03.24, 21:05 -",
        "14.03.24, 9:05 nachm. -",
        "14-03-2024 21:05 -",
        "14/3/24, 9:05\u00a0p.\u00a0m. -",
        "14/03/2024 à 21:05 -",
        "14/03/24 21.05 -",
        "2024-03-14, 9:05 p.m. -",
        "2024/3/14 下午9:05 -",
        "2024. 3. 14. 오후 9:05 -",
        "14/3/2567 21:05 -",
        "\u200f١٤\u200f/٣\u200f/٢٠٢٤، ٩:٠٥ م -",
        "[14.03.24, 21:05:00]",
        "[3/14/24, 9:05:00\u202fPM]",
        "[14/03/2024 21:05:00]",
    ],
)
def test_every_regions_stamp(save, posts, stamp):
    assert posts(save("chat.txt", f"{stamp} Ann: hi: there\n")) == [
        (None, "Ann", "2024-03-14T21:05:00", "hi: there")
    ]


def test_open_day_order_asks_for_the_option(save, posts):
    path = save("chat.txt", "3/5/24, 12:05 AM - Ann: hi\n")
    with pytest.raises(MoodringError, match=r"3/5/24.*--dates day-first or --dates month-first"):
        posts(path)
    assert posts(path, dates="day-first")[0][2] == "2024-05-03T00:05:00"
    assert posts(path, dates="month-first")[0][2] == "2024-03-05T00:05:00"


def test_late_day_settles_the_order_and_messages_span_blocks(save, posts, small_blocks):
    long = "first\n\n" + "more: text\n" * 200 + "end"
    found = posts(save("chat.txt", f"3/5/24, 12:05 - Ann: {long}\n3/13/24, 12:05 - Bo: bye\n"))
    assert found == [(None, "Ann", "2024-03-05T12:05:00", long), (None, "Bo", "2024-03-13T12:05:00", "bye")]


def test_impossible_date_is_placed(save, posts):
    with pytest.raises(MoodringError, match="line 2: 3/14/24"):
        posts(save("chat.txt", "14/3/24, 12:05 - Ann: hi\n3/14/24, 12:05 - Bo: bye\n"))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Ann: <Medien ausgeschlossen>", [""]),
        ("Ann: <Multimedia omitido>", [""]),
        ("Ann: <Médias omis>\nregarde", ["regarde"]),
        ("Ann: IMG-1.jpg (file attached)\nlook", ["look"]),
        ("Ann: Se eliminó este mensaje.", [""]),
        ("Ann: gut <Diese Nachricht wurde bearbeitet.>", ["gut"]),
        ("Ann: <rolls eyes>", ["<rolls eyes>"]),
        ("Ann: This message was deleted by mistake", ["This message was deleted by mistake"]),
        ("Ann:", [""]),
        ('Ann changed the subject from "a" to "Re: b"', []),
        ("Ann left", []),
    ],
)
def test_android_phrases(save, texts, line, expected):
    assert texts(save("chat.txt", f"14.03.24, 21:05 - Bo: hi\n14.03.24, 21:05 - {line}\n"))[1:] == expected


@pytest.mark.parametrize(
    ("mark", "body", "expected"),
    [
        ("\u200e", "\u200eBild weggelassen", [""]),
        ("\u200e", "\u200e<Anhang: 00000012-PHOTO.jpg>", [""]),
        ("\u200e", "\u200ekuva puuttuu", [""]),
        ("\u200e", "look at this \u200eimage omitted", ["look at this"]),
        ("\u200e", "menu.pdf • \u200e3 pages \u200edocument omitted", [""]),
        ("", "\u200eDiese Nachricht wurde gelöscht.", [""]),
        ("", "hei \u200e<Viestiä on muokattu>", ["hei"]),
        ("", "\u200ePOLL:\nLunch?\n\u200eOPTION: yes", ["POLL:\nLunch?\nOPTION: yes"]),
        ("", "\u200eAnn hat Bo hinzugefügt.", []),
    ],
)
def test_ios_phrases(save, zipped, texts, mark, body, expected):
    chat = {"_chat.txt": f"{mark}[14.03.24, 21:05:00] Ann: {body}\r\n", "00000012-notes.txt": "attached"}
    assert texts(save("chat.zip", zipped(chat))) == expected
