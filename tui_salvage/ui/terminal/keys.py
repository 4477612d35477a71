"""Names a key the same way whatever the keyboard's layout, Caps Lock and Shift."""

_QWERTY = "qwertyuiop asdfghjkl zxcvbnm"
# What each layout types on those keys. A dot stands for a key that types no letter of its own.
_LAYOUTS = {
    "Russian": "йцукенгшщз фывапролд ячсмить",
    "Ukrainian": "йцукенгшщз фівапролд ячсмить",
    "Belarusian": "йцукенгшўз фывапролд ячсм.ть",
    "Greek": ".ςερτυθιοπ ασδφγηξκλ ζχψωβνμ",
    "Hebrew": "..קראטוןםפ שדגכעיחלך זסבהנמצ",
    "Arabic": "ضصثقفغعهخح شسيبلاتنم ئءؤر.ىة",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ ㅁㄴㅇㄹㅎㅗㅓㅏㅣ ㅋㅌㅊㅍㅠㅜㅡ",
}
_LATIN = {
    letter: latin
    for layout in _LAYOUTS.values()
    for letter, latin in zip(layout, _QWERTY, strict=True)
    if letter.isalpha()
}


def plain_key(key: str) -> str:
    """Textual's name for a key, with a letter turned into the small Latin letter on the same key."""
    *modifiers, name = key.split("+")
    if len(name) != 1 or not name.isalpha():
        return key
    letter = _LATIN.get(name.lower(), name.lower())
    return "+".join([*(modifier for modifier in modifiers if modifier != "shift"), letter])
