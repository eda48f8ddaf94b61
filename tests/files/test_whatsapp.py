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
        "14/03/2024, 21:05:00:",
        "3/14/24 9:05:00 PM:",
        "03.14.24, 21:05 -",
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


@pytest.mark.parametrize(
    ("dates", "days"),
    [
        (["24/03/14", "24/03/15"], ["2024-03-14", "2024-03-15"]),
        (["24/03/14", "25/03/14"], ["2014-03-24", "2014-03-25"]),
        (["24-12-30", "25-01-02"], ["2024-12-30", "2025-01-02"]),
        (["03.05.24", "03.14.24"], ["2024-03-05", "2024-03-14"]),
        (["03.05.24", "04.05.24"], ["2024-05-03", "2024-05-04"]),
        (["2024/3/5", "2024/3/6"], ["2024-03-05", "2024-03-06"]),
    ],
)
def test_order_of_dates_is_found_from_all_of_them(save, posts, dates, days):
    chat = save("chat.txt", "".join(f"{date}, 12:05 - Ann: hi\n" for date in dates))
    assert [post[2][:10] for post in posts(chat)] == days


def test_guessed_order_is_named_and_can_be_overruled(save, posts, caplog):
    chat = save("chat.txt", "24/03/14, 12:05 - Ann: hi\n")
    assert posts(chat)[0][2] == "2014-03-24T12:05:00"
    assert "--dates" in caplog.text
    assert posts(chat, dates="year-first")[0][2] == "2024-03-14T12:05:00"


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ("[20/06/24, 08:01:00] Ann: see\n[20/06/24, 08:00:30] Bo: a\n[6/13/24, 08:00:00] Bo: b\r\n", 1),
        ("[20/06/24, 08:01:00] Ann: see\n[20/06/24, 08:02:00] Bo:\u00a0mixed line ends\r\n", 2),
        ("[20/06/24, 08:01:00] Ann: see\n[13/06/24, 21:00:00] Bo: a\n[13/06/24, 21:01:00] Cy: b\n", 1),
        ("20/06/24, 08:01 - Ann: he wrote:\n20/06/24, 07:55 - Bo: a\n", 1),
        ("20/06/24, 08:01 - Ann: see\n20/06/24, 07:55 - Bo: a late one\n", 2),
        ("20/06/24, 08:01 - Ann: see\n" + "13/06/24, 07:55 - Bo: another chat\n" * 60, 61),
    ],
)
def test_pasted_chat_stays_in_its_message(save, texts, lines, count):
    found = texts(save("chat.txt", lines))
    assert len(found) == count
    assert count > 1 or found == [lines.partition("Ann: ")[2].rstrip()]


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
        ("Ann created group “Re: b”", []),
        ('Ben 6\'2": he said "no"', ['he said "no"']),
        ("Bob “The Builder: can we?", ["can we?"]),
        ('Mary Jo Ann "MJ" Lee: hi', ["hi"]),
        ("Ann: Missed voice call", []),
        ("Ann: Missed video call, sorry!", ["Missed video call, sorry!"]),
        ("Ann: Message deleted", [""]),
        ("Ann: thanks @\u2068Bo\u2069!", ["thanks @Bo!"]),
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
