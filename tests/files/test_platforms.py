"""Each platform's JSON export, in its present and older forms."""

import json
from pathlib import Path

import pytest

import moodring
from moodring import MoodringError

CASES = Path(__file__).parents[3] / "shared" / "cases" / "files"
X_TIME, NOON = "Tue Mar 05 12:00:00 +0000 2024", "2024-03-05T12:00:00Z"
SECONDS = 1709640000


@pytest.mark.skipif(not CASES.is_dir(), reason="the sample files in ../shared/cases are absent")
@pytest.mark.parametrize(
    "expected", sorted(CASES.glob("*/expected.jsonl")), ids=lambda path: path.parent.name
)
def test_sample_file(expected):
    (path,) = set(expected.parent.iterdir()) - {expected}
    found = [row for batch in moodring.read(path) for row in batch.to_pylist()]
    found = [{name.lower().replace("comment", "text"): cell for name, cell in row.items()} for row in found]
    assert [{key: row.get(key) for key in ("id", "author", "time", "text")} for row in found] == [
        json.loads(line) for line in expected.read_text("utf-8").splitlines()
    ]


def tweet(number, **fields):
    return {"id_str": str(number), "created_at": X_TIME, **fields}


def test_x_api_v1(save, posts):
    user = {"user": {"screen_name": "ann"}}
    original = tweet(9, text="cut…", extended_tweet={"full_text": "whole &amp; long"})
    records = (
        {"limit": {"track": 1}},
        tweet(1, text="RT @bo: cut…", retweeted_status=original, **user),
        tweet(2, full_text="&amp;lt; &copy;", quoted_status=original, **user),
    )
    expected = [("1", "ann", NOON, "whole & long"), ("2", "ann", NOON, "&lt; &copy;")]
    assert posts(save("stream", records)) == expected
    assert posts(save("timeline.json", list(records[1:]))) == expected
    assert posts(save("search.json", {"statuses": list(records[1:]), "search_metadata": {}})) == expected


def test_x_api_v2(save, posts):
    own = {"id": "1", "author_id": "7", "created_at": "2024-03-05T12:00:00.000Z", "text": "RT @bo: cut…"}
    original = {"id": "9", "text": "cut…", "note_tweet": {"text": "whole &gt;"}}
    reference = {"type": "retweeted", "id": "9"}
    retweet, user = own | {"referenced_tweets": [reference]}, {"id": "7", "username": "ann"}
    page = {"data": [retweet], "includes": {"users": [user], "tweets": [original]}}
    flattened = own | {"author": user, "referenced_tweets": [reference | original]}
    expected = [("1", "ann", NOON, "whole >")]
    assert posts(save("pages", (page | {"padding": "x" * 2**21}, {"meta": {"result_count": 0}}))) == expected
    assert posts(save("stream", (page | {"data": retweet},))) == expected
    assert posts(save("response.json", page)) == expected
    assert posts(save("flat", (flattened,))) == expected
    assert posts(save("bare", ({"data": [retweet], "meta": {"result_count": 1}},))) == [
        ("1", "7", NOON, "cut…")
    ]


def script(name, records):
    return f"window.YTD.{name}.part0 = {json.dumps(records, indent=2)}"


NOTE = {"createdAt": "2024-03-05T12:00:01.000Z", "core": {"text": "A long story, told to its end"}}
ARCHIVE = {
    "data/tweets-part10.js": script("tweets", [{"tweet": tweet(4, full_text="RT @bo: last")}]),
    "data/tweets-part2.js": script("tweets", [{"tweet": tweet(3, full_text="Another story…")}]),
    "data/tweets.js": script("tweets", [{"tweet": tweet(1, full_text="@bo A long story,… https://t.co/x")}]),
    "data/note-tweet.js": script("note_tweet", [{"noteTweet": NOTE}]),
    "data/account.js": script("account", [{"account": {"username": "ann"}}]),
    "data/direct-messages.js": script("direct_messages", [{"text": "secret"}]),
    "data/README.txt": "About this archive",
    "assets/strings.json": [{"text": "Home"}],
}
ARCHIVED = [
    ("1", "ann", NOON, "A long story, told to its end"),
    ("3", "ann", NOON, "Another story…"),
    ("4", "ann", NOON, "last"),
]


def test_x_archive_zipped_or_unpacked(save, zipped, posts, tmp_path):
    assert posts(save("a.zip", zipped(ARCHIVE))) == ARCHIVED
    assert posts(save("b.zip", zipped({f"mine/{name}": text for name, text in ARCHIVE.items()}))) == ARCHIVED
    for name, content in ARCHIVE.items():
        save(f"out/{name}", content)
    assert posts(tmp_path / "out") == posts(tmp_path / "out/data") == ARCHIVED
    assert posts(tmp_path / "out/data/tweets.js") == ARCHIVED[:1]


def test_older_x_archives(save, zipped, posts):
    unwrapped = {"tweet.js": script("tweet", [tweet(1, full_text="hi")])}
    assert posts(save("2019.zip", zipped(unwrapped))) == [("1", None, NOON, "hi")]
    old = tweet(1, text="hi", user={"screen_name": "ann"}, created_at="2024-03-05 12:00:00 +0000")
    monthly = {"data/js/tweets/2024_03.js": f"Grailbird.data.tweets_2024_03 = \n{json.dumps([old])}"}
    assert posts(save("2013.zip", zipped(monthly | {"tweets.csv": "text\nhi\n"}))) == [
        ("1", "ann", NOON, "hi")
    ]


@pytest.mark.parametrize("format", [None, "x-archive", "jsonl", "lines"])
def test_private_messages_are_never_read(save, zipped, posts, format):
    private = ARCHIVE["data/direct-messages.js"]
    with pytest.raises(MoodringError, match="private messages are never read"):
        posts(save("direct-messages.js", private), format=format)
    with pytest.raises(MoodringError, match="holds no table"):
        posts(save("a.zip", zipped({"data/direct-messages.js": private})), format=format)


def test_bluesky(save, posts):
    def event(operation, collection, record):
        commit = {"operation": operation, "collection": collection, "rkey": "k", "record": record}
        return {"did": "did:a", "time_us": SECONDS * 10**6, "kind": "commit", "commit": commit}

    post = {"text": "a &amp; b", "createdAt": "2024-03-05T17:30:00.9999+05:30"}
    events = (
        event("create", "com.example.other", {"text": {"odd": 1}}),
        event("create", "app.bsky.feed.post", post),
        event("update", "app.bsky.feed.post", post),
        event("create", "app.bsky.feed.post", post | {"createdAt": "yesterday"}),
    )
    expected = ("at://did:a/app.bsky.feed.post/k", "did:a", NOON, "a &amp; b")
    assert posts(save("stream", events)) == [expected, expected]
    view = {"uri": expected[0], "author": {"did": "did:a"}, "record": post}
    assert posts(save("feed.json", {"feed": [{"post": view}], "cursor": "c"})) == [expected]


HTML = '<p><a href="x">@<span>bo</span></a> 1 &lt;b&gt; 2<br />it&#39;s</p>'
HTML += "<ul><li>a</li><li>b</li></ul><p>end</p>"
PLAIN = "@bo 1 <b> 2\nit's\n\na\nb\n\nend"


def test_mastodon_api(save, posts):
    status = {"id": "1", "created_at": NOON, "account": {"acct": "ann"}, "content": HTML, "reblog": None}
    boost = status | {"id": "2", "account": {"acct": "bo"}, "content": "", "reblog": status}
    assert posts(save("a.json", [status, boost])) == [("1", "ann", NOON, PLAIN), ("2", "bo", NOON, PLAIN)]


def test_mastodon_archive(save, zipped, posts):
    activity = {"type": "Create", "actor": "u", "published": NOON, "object": {"id": "s", "content": HTML}}
    outbox = {"@context": "as", "orderedItems": [activity | {"type": "Announce", "object": "url"}, activity]}
    files = {"outbox.json": outbox, "likes.json": {"orderedItems": ["url"]}, "actor.json": {"name": "Ann"}}
    assert posts(save("a.zip", zipped(files))) == [("s", "u", NOON, PLAIN)]
    assert posts(save("outbox.json", outbox | {"orderedItems": []})) == []


def test_reddit(save, posts):
    common = {"id": "a", "author": "[deleted]", "created_utc": SECONDS}
    records = (
        common | {"body": "&gt; so", "link_id": "t3", "created_utc": str(SECONDS)},
        common | {"body": "[removed]", "link_id": "t3", "created_utc": SECONDS + 0.5},
        common | {"title": "A &amp; B", "selftext": "more"},
        common | {"title": "Alone", "selftext": "[deleted]"},
    )
    assert posts(save("RC", records)) == [
        ("a", "[deleted]", NOON, t) for t in ("> so", "", "A & B\n\nmore", "Alone")
    ]


def test_discord(save, posts):
    message = {
        "id": "1",
        "timestamp": "2024-03-05T14:00:00.1234567+02:00",
        "content": "hi",
        "isPinned": False,
    }
    messages = [
        message | {"type": kind, "author": {"name": "ann"}} for kind in ("GuildMemberJoin", "Reply", "19")
    ]
    header = {"guild": {"id": "1"}, "channel": {"id": "2"}}
    assert posts(save("a.json", {"messages": messages} | header)) == [("1", "ann", NOON, "hi")] * 2
    assert posts(save("empty.json", header | {"messages": []})) == []


def test_telegram_account(save, zipped, posts, small_blocks):
    new = {
        "id": 1,
        "type": "message",
        "date": "2024-03-05T13:00:00",
        "date_unixtime": str(SECONDS),
        "from": "Ann",
    }
    old = {"id": 2, "type": "message", "date": "2024-03-05T13:00:00", "from": None, "text": '"messages": ['}
    chat = {"messages": [new | {"type": "service"}, new | {"text": ["a ", {"type": "bold", "text": "b"}]}]}
    account = {
        "about": "Here is the data you requested. Remember: Telegram is ad free.",
        "contacts": {"list": [{"first_name": "Bo"}] * 100},
        "chats": {"list": [{"messages": []}, chat]},
        "left_chats": {"list": [{"messages": [old]}]},
    }
    assert posts(save("a.zip", zipped({"result.json": account, "files/notes.txt": "an attachment"}))) == [
        ("1", "Ann", NOON, "a b"),
        ("2", None, "2024-03-05T13:00:00", '"messages": ['),
    ]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("<@U1> <@U9|old> <#C1|news> <!here> <!subteam^S1|@ops>", "@ann @old #news @here @ops"),
        (
            "<https://a.example/?x=1&amp;y=:tada:> <https://a.example|site>",
            "https://a.example/?x=1&y=:tada: site",
        ),
        ("&lt;@U1&gt; &amp;amp;", "<@U1> &amp;"),
        (":+1::skin-tone-3::tada::100: :flag-nl: :thinking_face:", "👍🏼🎉💯 🇳🇱 🤔"),
        ("10:100:45 :our_logo: `:tada:` :slack_only:", "10:100:45 :our_logo: `:tada:` 🥲"),
    ],
)
def test_slack_markup(save, zipped, texts, written, read):
    blocks = [{"elements": [{"elements": [{"type": "emoji", "name": "slack_only", "unicode": "1f972"}]}]}]
    day = [{"type": "message", "user": "U1", "ts": "1.0", "text": written, "blocks": blocks}]
    export = {"users.json": [{"id": "U1", "name": "ann"}], "general/2024-03-05.json": day}
    assert texts(save("a.zip", zipped(export))) == [read]


def test_slack_export(save, zipped, posts):
    def day(text, **fields):
        return [{"type": "message", "ts": f"{SECONDS}.000100", "text": text, **fields}]

    export = {
        "users.json": [{"id": "U1", "name": "ann"}],
        "channels.json": [{"name": "a"}],
        "a-b/2024-01-01.json": day(
            "third", user="U2", subtype="thread_broadcast", user_profile={"name": "guest"}
        ),
        "a/2024-03-02.json": day("second", subtype="bot_message", username="bot"),
        "a/2024-03-01.json": day("joined", user="U1", subtype="channel_join") + day("first", user="U1"),
        "a/2024-02-01.json": [],
    }
    assert posts(save("a.zip", zipped(export))) == [
        (f"{SECONDS}.000100", author, NOON, text)
        for author, text in [("ann", "first"), ("bot", "second"), ("guest", "third")]
    ]


def test_record_with_an_impossible_time_is_placed(save, posts):
    good = tweet(1, text="hi", user={})
    with pytest.raises(MoodringError, match="line 2"):
        posts(save("a.jsonl", (good, good | {"created_at": "soon"})))


def test_format_overrides_what_is_recognised(save, rows):
    record = {"id": "a", "body": "&gt;", "link_id": "t3", "score": 4}
    assert rows(save("a", (record,)), format="jsonl") == [record]
    with pytest.raises(MoodringError, match=r"unknown format 'fax'.*whatsapp"):
        rows(save("a", (record,)), format="fax")


@pytest.mark.parametrize(
    "format", ["telegram", "reddit", "x-api-v1", "bluesky", "whatsapp", "parquet", "xlsx"]
)
def test_wrong_format_is_an_error_not_an_empty_result(save, rows, format):
    with pytest.raises(MoodringError):
        rows(save("a.jsonl", ({"text": "hi"},)), format=format)


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"content": "<@!7> <@8> <#9> <a:wave:12> </ban user:3>"}, "@bo @8 #9 :wave: /ban user"),
        ({"type": 20, "content": "rolled a six"}, "rolled a six"),
        ({"type": "23", "embeds": [{"title": "A", "fields": [{"name": "B", "value": "C"}]}]}, "A\nB\nC"),
        ({"content": "https://a.example", "embeds": [{"title": "A preview"}]}, "https://a.example"),
        ({"forwardedMessage": {"content": "", "embeds": [{"description": "passed on"}]}}, "passed on"),
        ({"message_snapshots": [{"message": {"content": "passed on"}}]}, "passed on"),
        ({"components": [{"type": 17, "components": [{"type": 10, "content": "laid out"}]}]}, "laid out"),
    ],
)
def test_discord_text_wherever_it_lies(save, texts, fields, text):
    message = {"id": "1", "type": 0, "timestamp": NOON, "content": "", "pinned": False, "author": {}}
    assert texts(save("a.json", [message | {"mentions": [{"id": "7", "username": "bo"}]} | fields])) == [text]


def test_discord_exporters_csv(save, texts):
    table = "AuthorID,Author,Date,Content,Attachments,Reactions\n"
    table += f'"1","ann","{NOON}","gg","","👍 (2),😂 (1),🎉 (1)"\n'
    assert texts(save("a.csv", table)) == ["gg"]


def test_discord_package(save, zipped, posts):
    package = {
        "Account/user.json": {"id": "1", "username": "ann"},
        "Activity/reporting/events.json": ({"content": "not a message"},),
        "Messages/index.json": {"10": "general"},
        "Messages/c10/channel.json": {"id": "10"},
        "Messages/c10/messages.json": [
            {"ID": 2**60, "Timestamp": "2024-03-05 12:00:00", "Contents": "<:hi:5>"}
        ],
        "Messages/c11/messages.json": [],
        "Messages/c12/messages.csv": "ID,Timestamp,Contents,Attachments\n5,2024-03-05 12:00:00.1Z,hi,\n",
    }
    assert posts(save("a.zip", zipped(package))) == [
        (str(2**60), "ann", NOON, ":hi:"),
        ("5", "ann", NOON, "hi"),
    ]


def test_reddit_package(save, zipped, posts):
    start, row = "id,permalink,date,ip,subreddit,gildings,", "a,/r/x,2024-03-05 12:00:00 UTC,,x,0,"
    package = {
        "comments.csv": f"{start}link,parent,body,media\n{row}l,p,so good,\n{row}l,p,[removed],\n",
        "posts.csv": f"{start}title,url,body\n{row}Title,u,Body\n",
        "messages.csv": "id,subject,body\n1,private,a secret\n",
        "subscribed_subreddits.csv": "subreddit\nx\n",
    }
    assert posts(save("a.zip", zipped(package))) == [
        ("a", None, NOON, t) for t in ("so good", "", "Title\n\nBody")
    ]


def test_format_applies_to_each_file_of_an_export(save, zipped, texts):
    days = {f"a/2024-03-0{n}.json": [{"type": "message", "ts": "1.0", "text": "&gt;"}] for n in (1, 2)}
    assert texts(save("a.zip", zipped({"users.json": []} | days)), format="json") == ["&gt;"] * 2


def test_reddit_listings(save, posts):
    def listing(*children):
        return {"kind": "Listing", "data": {"after": None, "children": list(children)}}

    def thing(kind, **fields):
        return {"kind": kind, "data": {"id": "a", "author": "ann", "created_utc": SECONDS, **fields}}

    reply, more = thing("t1", body="inner", replies=""), thing("more", children=["b", "c"])
    link = listing(thing("t3", title="A &amp; B", selftext=""))
    page = [link, listing(thing("t1", body="outer", replies=listing(reply, more)))]
    assert posts(save("a.json", page)) == [("a", "ann", NOON, text) for text in ("A & B", "outer", "inner")]
    assert posts(save("b.json", link)) == [("a", "ann", NOON, "A & B")]


def test_threads_of_bluesky_and_mastodon(save, texts):
    def node(text, **fields):
        return {
            "post": {"uri": "at://a/app.bsky.feed.post/k", "author": {"did": "a"}, "record": {"text": text}},
            **fields,
        }

    replies = [node("c", replies=[node("d")]), {"uri": "at://gone", "blocked": True, "author": {"did": "b"}}]
    assert texts(save("a.json", {"thread": node("b", parent=node("a"), replies=replies)})) == list("abcd")
    assert texts(save("b.json", {"thread": [{"depth": 0, "value": node("a")}]})) == ["a"]
    statuses = [{"id": "1", "account": {"acct": "ann"}, "content": f"<p>{text}</p>"} for text in "ab"]
    assert texts(save("c.json", {"ancestors": statuses[:1], "descendants": statuses[1:]})) == ["a", "b"]
    assert texts(save("d.json", {"ancestors": [], "descendants": statuses})) == ["a", "b"]


def test_messenger_and_instagram(save, zipped, posts):
    def escaped(text):
        return text.encode().decode("latin-1")

    def message(text, **fields):
        return {
            "sender_name": escaped("Zoë"),
            "timestamp_ms": SECONDS * 1000,
            "content": escaped(text),
            **fields,
        }

    chat = [
        message("thank you 🙏"),
        message("Reacted 😂 to your message "),
        message("You missed a call.", call_duration=0),
        message("Zoë sent an attachment."),
    ]
    comment = {
        "string_map_data": {"Comment": {"value": escaped("très bien")}, "Time": {"timestamp": SECONDS}}
    }
    download = {
        "your_instagram_activity/comments/post_comments_1.json": [comment],
        "your_instagram_activity/messages/inbox/zoe_1/message_1.json": {"participants": [], "messages": chat},
        "ads_information/ads.json": [{"text": "not a message"}],
    }
    assert posts(save("a.zip", zipped(download))) == [
        (None, None, NOON, "très bien"),
        (None, "Zoë", NOON, "thank you 🙏"),
        (None, "Zoë", NOON, ""),
    ]
    encrypted = {"senderName": "Zoë", "timestamp": SECONDS * 1000, "text": "café 🙏", "isUnsent": False}
    assert posts(save("b.json", {"messages": [encrypted]})) == [(None, "Zoë", NOON, "café 🙏")]


def test_facebook_comments_and_posts(save, posts):
    own = {"comment": {"comment": "cafÃ©", "author": "ZoÃ«"}}
    comments = {"comments_v2": [{"timestamp": SECONDS, "data": [own], "title": "Ann commented on a post."}]}
    assert posts(save("comments.json", comments)) == [(None, "Zoë", NOON, "café")]
    written = [{"timestamp": SECONDS, "data": [{"post": "cafÃ©"}, {"update_timestamp": 1}]}]
    assert posts(save("your_posts_1.json", written)) == [(None, None, NOON, "café")]


def test_youtube(save, posts, small_blocks):
    def comment(**text):
        return {
            "kind": "youtube#comment",
            "id": "a",
            "snippet": {"authorDisplayName": "@ann", "publishedAt": NOON, **text},
        }

    thread = {
        "kind": "youtube#commentThread",
        "snippet": {"topLevelComment": comment(textOriginal="1 <b> 2", textDisplay="other")},
        "replies": {"comments": [comment(textDisplay="it&#39;s<br>so")]},
    }
    expected = [("a", "@ann", NOON, "1 <b> 2"), ("a", "@ann", NOON, "it's\nso")]
    page = {"kind": "youtube#commentThreadListResponse", "items": [thread]}
    assert posts(save("page.json", (page,))) == posts(save("threads.json", (thread,))) == expected
    video = {"id": "v", "formats": [{"format_id": "18"}] * 200}
    comments = [{"id": "a", "parent": "root", "author": "@ann", "timestamp": SECONDS, "text": "1 <b> 2"}]
    assert posts(save("v.info.json", (video | {"comments": comments},))) == expected[:1]


def test_twitch(save, posts):
    comment = {"_id": "1", "created_at": NOON, "commenter": {"name": "ann"}, "message": {"body": "gg Kappa"}}
    chat = {"streamer": {"name": "bo"}, "comments": [comment, comment | {"commenter": None}]}
    assert posts(save("a.json", chat)) == [("1", "ann", NOON, "gg Kappa"), ("1", None, NOON, "gg Kappa")]


RICH = [{"type": "text", "text": "hi "}, {"type": "user", "user_id": "U1"}, {"type": "emoji", "name": "tada"}]


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"text": "New review", "attachments": [{"text": "awful", "fallback": "x"}]}, "New review\nawful"),
        (
            {"text": "<https://a.example>", "attachments": [{"from_url": "u", "text": "x"}]},
            "https://a.example",
        ),
        (
            {"attachments": [{"fields": [{"title": "Says", "value": "good"}]}, {"fallback": "b"}]},
            "Says\ngood\nb",
        ),
        ({"text": "alert", "blocks": [{"type": "section", "text": {"text": "a &amp; b"}}]}, "a & b"),
        (
            {
                "blocks": [
                    {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": RICH}]}
                ]
            },
            "hi @U1🎉",
        ),
        (
            {"text": ":simple_smile: :face_palm: :male-cook: :the_horns:"},
            "🙂 🤦 👨‍🍳 🤘",
        ),
    ],
)
def test_slack_history(save, texts, fields, text):
    history = {"ok": True, "messages": [{"type": "message", "ts": "1.0", **fields}], "has_more": False}
    assert texts(save("a.json", history)) == [text]


@pytest.mark.parametrize(
    "path", ["stickers/a (1).webp", "(File not included. Change settings, to download.)"]
)
def test_telegrams_own_json(save, texts, path):
    text = f'["a\\x0Cb \\\\x41", {{"type": "custom_emoji", "text": "🙂",\n"document_id": {path}\n}}]'
    chat = (
        f'{{"messages": [{{"id": 1, "type": "message", "date": "{NOON}", "from": "Ann", "text": {text}}}]}}'
    )
    assert texts(save("result.json", chat)) == ["a\fb \\x41🙂"]
