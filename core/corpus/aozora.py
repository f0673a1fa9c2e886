"""Aozora Bunko's notation: readings in 《》, the ｜ that marks where one starts, and typists' notes in ［＃］."""

import re

_KANJI = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff々〆〇ヶ※"  # ※ stands for one that Shift-JIS lacks
_LEGEND = re.compile(r"(?m)^-{10,}\s*[【［]テキスト中に現れる記号について[】］](.*\n){1,40}?-{10,}")
_FOOTER = re.compile(r"(?m)^底本[：:]((.*\n){1,60}?.*ボランティアの皆さんです。|.*(\n.+)*)")
_NOTE = re.compile(r"［＃([^［］\n]|［[^［］\n]*］)*］")  # one may quote another
_BRACKETS = re.compile(r"《[^《》\n]*》")
_MARKED_RUBY = re.compile(r"｜([^｜《》。\n]{1,40})《[^《》\n]*》")
_KANA_RUBY = re.compile(rf"(?<=[{_KANJI}])《[ぁ-ゖァ-ヺーゝゞヽヾ・／″＼]+》")
_HIRAGANA_RUBY = re.compile(rf"(?<=[{_KANJI}])《[ぁ-ゖーゝゞ／″＼]+》")


def without_ruby(text: str) -> str:
    """Other writers put titles in 《》. Those stay, unless most 《》 in the text look like readings.

    >>> without_ruby("梟《ふくろう》は鼠《ねずみ》を食べる。")
    '梟は鼠を食べる。'
    >>> without_ruby("名画《ゲルニカ》と《ひまわり》を見た。")
    '名画《ゲルニカ》と《ひまわり》を見た。'
    """
    if _LEGEND.search(text) or _NOTE.search(text):  # Aozora's own files use 《》 for nothing else
        text = _FOOTER.sub("", _LEGEND.sub("", text))
        return _BRACKETS.sub("", _MARKED_RUBY.sub(r"\1", _NOTE.sub("", text)))
    unmarked, marked = _MARKED_RUBY.subn(r"\1", text)
    readings = marked + len(_HIRAGANA_RUBY.findall(unmarked))
    if 2 * readings > len(_BRACKETS.findall(text)):
        return _KANA_RUBY.sub("", _FOOTER.sub("", unmarked))
    return text
