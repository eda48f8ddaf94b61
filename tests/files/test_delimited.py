"""CSV, TSV and plain lines, as people save them."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import moodring
from moodring import MoodringError

CLEAN = [{"id": "007", "text": "N/A"}, {"id": "1765012345678901237", "text": 'It’s "fine", café\nok'}]
BODY = '007,N/A\n1765012345678901237,"It’s ""fine"", café\nok"\n'


def separated(separator):
    return f'id{separator}text\n007{separator}N/A\n1765012345678901237{separator}"It’s ""fine"", café\nok"\n'


SAVED = {
    "plain": separated(","),
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "pipes": separated("|"),
    "space after separator": separated(", "),
    "sep line": "sep=;\r\n" + separated(";"),
    "no final newline": separated(",").rstrip(),
    "title": "Comments\n\n" + separated(","),
    "padded title": "Feedback, March;\n;\n" + separated(";"),
    "metadata": "Source,CRM\nExported by,Ann\n\n" + separated(","),
    "blank rows": "\nid,text\n\n,\n   \n" + BODY + ",\n,,,\n\n",
    "spaces in header": " id ,text \n" + BODY,
    "trailing separator": 'id,text,\n007,N/A,\n1765012345678901237,"It’s ""fine"", café\nok",\n',
    "only rows end in separator": 'id,text\n007,N/A,\n1765012345678901237,"It’s ""fine"", café\nok",\n',
    "windows": 'id,text\r\n007,N/A\r\n1765012345678901237,"It’s ""fine"", café\nok"\r\n',
    "old mac": 'id,text\r007,N/A\r1765012345678901237,"It’s ""fine"", café\nok"\r',
    "bom": separated(",").encode("utf-8-sig"),
    "cp1252": separated(";").encode("cp1252"),
    "utf-16": separated("\t").encode("utf-16"),
}


@pytest.mark.parametrize("name", ["saved.csv", "SAVED.TXT", "saved"])
@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_cells(save, rows, way, name):
    assert rows(save(name, SAVED[way])) == CLEAN


CELLS = st.text(alphabet='ab ,;"\t\n\r\\é😀', max_size=40)


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(CELLS, max_size=60), st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
)
def test_any_cell_survives_any_block_boundary(save, texts, small_blocks, cells, delimiter, quoting):
    content = io.StringIO()
    writer = csv.writer(content, delimiter=delimiter, quoting=quoting)
    writer.writerows([("id", "text", "n"), *((number, cell, 1) for number, cell in enumerate(cells))])
    assert texts(save("any.csv", content.getvalue())) == cells


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('id,text\n1,"Silent" it is not\n2,5" nails\n', ['"Silent" it is not', '5" nails']),
        ('id,text\n1,"say \\"hi\\", please"\n2,ok\n', ['say "hi", please', "ok"]),
        ('id\ttext\n1\t"never closed\n2\tplain\n3\tends so"\n', ['"never closed', "plain", 'ends so"']),
        ("text\nhello, world\nplain\nyes, no, maybe\n", ["hello, world", "plain", "yes, no, maybe"]),
        ('text\n""\n"a, b"\n', ["", "a, b"]),
        ("I love it\nso bad\nI paid 1,000\n", ["I love it", "so bad", "I paid 1,000"]),
        ("0,\n1,what a fine day\n0,it rained all day\n", ["", "what a fine day", "it rained all day"]),
        (
            "ham\tsee you at ten\nspam\twin a prize now\nham\ton my way\n",
            ["see you at ten", "win a prize now", "on my way"],
        ),
        (
            "id,kind,words\n1,comment,what a fine day\n2,post,it rained all day\n",
            ["what a fine day", "it rained all day"],
        ),
        ("id,text\n", []),
        ("v1,v2\n" + "ham,see you at ten\nspam,win a prize\n" * 10, ["see you at ten", "win a prize"] * 10),
    ],
)
def test_irregular_tables_lose_nothing(save, texts, content, expected):
    assert texts(save("table.csv", content)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["hello, world", "bye, now", "well, well"],
        ["great post, thanks", "ok, fine"],
        ['"Quoted" and more', "", "after a blank", '"unclosed'],
        ["first", "", "reply", "last"],
        ["[sarcasm] lovely", "{not json}"],
        ["007"],
    ],
)
def test_plain_lines_are_not_mistaken_for_a_table(save, texts, lines):
    assert texts(save("lines.txt", "\r\n".join(lines) + "\r\n\r\n")) == lines


SAID = ["I love it so much", "it was fine really", "worst thing ever made"]


@pytest.mark.parametrize("cell", ["Text", "Comment", "Review", "post"])
@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize("header", ["Name,What did you think?,Channel,Stars\n", ",Why?,How,n\n", ""])
def test_cell_with_a_usual_name_makes_no_header(save, texts, cell, row, header):
    lines = [
        f"p{n},{text},{cell},N/A" if n == row else f"p{n},{text},Phone,{n}" for n, text in enumerate(SAID)
    ]
    path = save("a.csv", header + "\n".join(lines))
    assert texts(path, header=None if header or row else False) == SAID


@pytest.mark.parametrize("first", ["thanks for the kind message", "what a great post", "@bo hi"])
def test_table_with_no_header_keeps_its_first_message(save, texts, caplog, first):
    assert texts(save("a.csv", f"ann,{first}\nbob,{SAID[0]}\ncy,{SAID[1]}\n")) == [first, *SAID[:2]]
    assert "--header" in caplog.text


@pytest.mark.parametrize("first", ["ann,thanks", "ann,great post", "ann,how are you?", "Thanks"])
def test_first_row_that_could_be_either_is_asked_about(save, texts, first):
    path = save(
        "a.csv",
        "\n".join(
            [first, *(f"{name}," * first.count(",") + text for name, text in zip("xyz", SAID, strict=True))]
        ),
    )
    with pytest.raises(MoodringError, match="--header or --no-header"):
        texts(path)
    assert texts(path, header=True) == SAID
    assert texts(path, header=False) == [first.rpartition(",")[2], *SAID]


def test_lines_that_could_be_a_table_say_so(save, texts, caplog):
    lines = ["Hi,are you there", "Hi,it is me again", "Well,never mind then"]
    assert texts(save("a.txt", "\n".join(lines))) == lines
    assert "--format csv" in caplog.text


def test_long_header_is_whole_up_to_the_limit(save, rows):
    def table(width):
        names = [f"question_number_{number}" for number in range(width)]
        return save("a.csv", ",".join([*names, "text"]) + "\n" + "1," * width + "hi there\n")

    assert rows(table(6_000))[0]["text"] == "hi there"
    with pytest.raises(MoodringError, match="header is longer than the limit"):
        rows(table(50_000), skip_bad=True)


def test_skipping_every_row_is_an_error(save, texts):
    with pytest.raises(MoodringError, match="every record"):
        texts(save("a.csv", "id,text\n1,a,b\n2,c,d,e\n"), skip_bad=True, header=True)


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "cp1251"), ("Paweł", "cp1250"), ("Zoë", "cp1252")])
def test_assumed_code_page_is_named_with_a_word_as_read(save, rows, caplog, name, encoding):
    rows(
        save(
            "a.csv",
            ("author,text\n" + "Ann,the parcel came on time\n" * 40 + f"{name},so it did\n").encode(encoding),
        )
    )
    assert f"Windows-1252, which gives {name.encode(encoding).decode('cp1252')!r}" in caplog.text
    assert caplog.text.count("--encoding") == 1


def test_blank_lines_keep_their_rows_across_blocks(save, texts, small_blocks):
    lines = ["one two", *[""] * 2000, "three four"]
    assert texts(save("lines.txt", "\n".join(lines))) == lines


def test_repeated_and_missing_names_hide_no_column(save, rows):
    assert rows(save("a.csv", ",n,n,text\n0,1,2,hi\n")) == [{"": "0", "n": "1", "n_3": "2", "text": "hi"}]


def test_title_rows_are_reported(save, texts, caplog):
    caplog.set_level("INFO")
    texts(save("a.csv", SAVED["metadata"]))
    assert "Left out 2 rows above the table" in caplog.text


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        (b"3,too,many", "3 cells where the table has 2"),
        (b"3", "1 cell where the table has 2"),
        (b'3,"never closed', "never closes"),
        (b"3,caf\xe9 au lait", "not UTF-8"),
    ],
)
@pytest.mark.parametrize("before", [1, 300])
def test_malformed_row_is_placed_or_skipped(save, texts, small_blocks, caplog, bad, fault, before):
    path = save("a.csv", b"id,text\n" + '1,"é\nb"\n'.encode() * before + bad + b'\n4,"last, one"\n')
    with pytest.raises(MoodringError, match=f"line {2 * before + 2}: .*{fault}.*--skip-bad"):
        texts(path)
    assert texts(path, skip_bad=True) == ["é\nb"] * before + ["last, one"]
    assert "Skipped 1 malformed record in" in caplog.text


def test_encoding_is_settled_where_ascii_ends(save, texts, small_blocks):
    content = "id,text\n" + "1,plain words\n" * 500 + "2,the crème caramel was superb\n"
    assert texts(save("a.csv", content.encode("cp1252")))[-1] == "the crème caramel was superb"


def test_utf16_emoji_survive_block_ends(save, texts, small_blocks):
    assert (
        texts(save("a.csv", ("id,text\n" + "1,😀😀😀😀 é\n" * 300).encode("utf-16"))) == ["😀😀😀😀 é"] * 300
    )


def test_other_encodings_ask_for_the_option(save, texts):
    path = save("a.csv", "id,text\n1,привет как дела\n".encode("cp1251"))
    with pytest.raises(MoodringError, match="--encoding"):
        texts(path)
    assert texts(path, encoding="cp1251") == ["привет как дела"]
    with pytest.raises(MoodringError, match="unknown encoding"):
        texts(path, encoding="klingon")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("ID,COMMENT\n1,ok\n", "ok"),
        ("textID,text,selected_text\na,one two three,two three four\n", "one two three"),
        ("review,reviewText\n5,ok\n", "ok"),
        ("title,body\nthe long long title,the body is here\n", "the body is here"),
        ("name,when,opinion\nAnn Lee,Sun Apr 12 08:19:45 PDT 2009,it was so good\n", "it was so good"),
        ("user,意見\nann,今日はとても楽しかったです\n", "今日はとても楽しかったです"),
    ],
)
def test_text_column_is_found_by_name_or_content(save, texts, content, expected):
    assert texts(save("a.csv", content)) == [expected]


@pytest.mark.parametrize("names", [("comment", "review"), ("text", "message"), ("pros", "cons")])
def test_two_likely_columns_are_not_guessed_between(save, texts, names):
    path = save("a.csv", f"id,{','.join(names)}\n1,it was so good,it was so bad\n")
    with pytest.raises(MoodringError, match=f"--column one of '{names[0]}', '{names[1]}'"):
        texts(path)
    assert texts(path, column=names[1].upper()) == ["it was so bad"]
    assert next(moodring.read(path)).num_columns == 3


def test_a_column_of_names_is_not_taken_for_missing_messages(save, texts):
    with pytest.raises(MoodringError, match="no column of messages"):
        texts(save("a.csv", "id,author,date\n1,member one,2024-03-05\n2,other,2024-03-06\n"))


def test_unknown_column_lists_the_columns(save, texts):
    with pytest.raises(MoodringError, match="no column 'body': give --column one of 'id', 'text'"):
        texts(save("a.csv", "id,text\n1,hi\n"), column="body")


def test_sentiment140_has_latin1_and_utf8_rows(save, rows):
    start = b'"4","17","Sun Apr 12 08:19:45 PDT 2009","NO_QUERY","dee",'
    found = rows(save("s.csv", start + '"é &lt;3"\n'.encode() + start + b'"\xa35 &amp;lt; &quot;x&quot;"\n'))
    assert [(row["label"], row["id"], row["user"], row["text"]) for row in found] == [
        ("4", "17", "dee", "é <3"),
        ("4", "17", "dee", '£5 &lt; "x"'),
    ]


def test_fasttext_labels_are_lists_only_if_some_line_has_several(save, posts):
    single = '__label__a "Hi", you\n\n__label__b\tbye\nno label\n'
    assert posts(save("a.txt", single)) == [('"Hi", you', "a"), ("bye", "b"), ("no label", None)]
    assert posts(save("b.txt", "__label__a x\n__label__a __label__b y\n")) == [
        ("x", ["a"]),
        ("y", ["a", "b"]),
    ]
