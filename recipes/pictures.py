"""The emoji that the model suggests, by the mood that each conveys, and every emoji that it can read.

The moods are model-labelled. The labels are those most used in tweets, and the everyday things of a keyboard.
"""

import re
from functools import cache

import emoji

LAUGHING = "😂 🤣 😆 😅 😁 😄 😀 😜 🤪 😝 🤭 💀".split()
GLAD = """
    🥰 😍 😊 ☺️ 😘 🤗 🤩 😎 🥳 😋 😇 😉 🙂 😌 🥹 🤤 🎉 🎊 ✨ 🔥 💯 🙌 👏 👍 👌 💪 ✌️ 🤘 💃 🥂 🏆 🥇 💋
""".split()
LOVING = "❤️ ♥️ 💙 💜 💕 🤍 💚 💖 💛 💗 🫶".split()
SAD = "😢 😔 😞 💔 ☹️ 😥 😟 😣 😩 😫 😨 😰 🤒 🤕".split()
CROSS = "😡 😠 😤 🙄 😒 😑 🤦 👎 🤢 🤮".split()
RUDE = "💩 🤡 🤬".split()
OTHER_FEELINGS = """
    😭 🥺 🥲 🙏 🤔 👀 🫠 🫡 🥵 🥶 😳 😱 😮 🤯 😬 😕 😐 🤨
    🙃 😏 😈 😴 🥱 😮‍💨 🥴 🤧 😷 🤓 🤫 🙈 🤷 🤞 👋 🤝 👊 🫂 🖤 🕊️
""".split()
THINGS = """
    ✅ ❌ ‼️ ❓ ⚠️ 🚨 👉 👇 ⏰ 📅 💡 📈 💰 💸 🛒 🛍️ 📦 🔑 🏠 🛏️
    🚿 🔧 💼 💻 📱 📞 📝 📚 🎓 💊 🏥 👶 💍 👑 👗 💅
    🎂 🎁 🎈 🎄 🎃 👻 🎆 💐 🌹 🌸 🌱 🍀 🍂 ☀️ 🌙 🌧️ ❄️ ⚡ 🌈 🌊 🏖️ ⛰️ ⛺ 🌍 ✈️ 🚗 🚌 🚆 🚲 🚀
    ☕ 🍺 🍷 🍕 🍔 🌮 🍣 🍝 🥗 🍳 🍰 🍪 🍫 🍦 🍎 🍿 🍽️
    🐶 🐱 🐾 🐟 ⚽ 🏀 🏈 ⚾ 🎾 🏃 🏋️ 🎮 🎶 🎤 🎬 📺 📸 🎨 🇺🇸 🏳️‍🌈
""".split()
LABELS = (*LAUGHING, *GLAD, *LOVING, *SAD, *CROSS, *RUDE, *OTHER_FEELINGS, *THINGS)
OBSCENE = "🖕"
# The 2023 tweets were collected around Easter, and four of the searches were for these.
SEASONAL = frozenset("🐰🐇🥚🐣")

_VARIANTS = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d[♀♂]")


def plain(picture: str) -> str:
    """Without its variation selector, skin tone or sex."""
    return _VARIANTS.sub("", picture)


_BY_PLAIN_FORM = {plain(label): label for label in LABELS}


@cache
def label_of(picture: str) -> str | None:
    return _BY_PLAIN_FORM.get(plain(picture))


@cache
def every() -> list[str]:
    """Each emoji once, whatever its skin tone."""
    return [
        picture
        for picture, about in emoji.EMOJI_DATA.items()
        if about["status"] == emoji.STATUS["fully_qualified"] and "skin_tone" not in about["en"]
    ]
