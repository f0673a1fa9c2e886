"""A made-up JMdict, in the layout of jamdict's package."""

import lzma
import sqlite3
from contextlib import closing

NOUN, GODAN, ICHIDAN = "noun (common) (futsuumeishi)", "Godan verb with 'ru' ending", "Ichidan verb"
ADJECTIVE, QUALITY = "adjective (keiyoushi)", "adjectival nouns or quasi-adjectives (keiyodoshi)"
# Spellings in kanji and in kana, of which those with a * are common; the part of speech; and each sense's glosses.
ENTRIES = [
    ("動物*", "どうぶつ*", NOUN, "animal"),
    ("鳥*", "とり*", NOUN, "bird"),
    ("犬* 狗", "いぬ* イヌ", NOUN, "dog | spy"),
    ("猫*", "ねこ*", NOUN, "cat"),
    ("", "フクロウ* ふくろう", NOUN, "owl"),
    ("", "りんご* リンゴ", NOUN, "apple"),
    ("果物*", "くだもの*", NOUN, "fruit"),
    ("弁当* 辨當", "べんとう*", NOUN, "boxed lunch; packed lunch"),
    ("箸*", "はし*", NOUN, "chopsticks"),
    ("包丁* 庖丁", "ほうちょう*", NOUN, "kitchen knife"),
    ("金*", "かね*", NOUN, "money | gold"),
    ("銀*", "ぎん*", NOUN, "silver"),
    ("財布*", "さいふ*", NOUN, "wallet; purse"),
    ("机*", "つくえ*", NOUN, "desk"),
    ("木*", "き*", NOUN, "wood | tree"),
    ("電気*", "でんき*", NOUN, "electricity"),
    ("申し込み* 申込み 申込", "もうしこみ*", NOUN, "application"),
    ("切る*", "きる*", GODAN, "to cut"),
    ("食べる*", "たべる*", ICHIDAN, "to eat"),
    ("暑い*", "あつい*", ADJECTIVE, "hot"),
    ("寒い*", "さむい*", ADJECTIVE, "cold"),
    ("大きい*", "おおきい*", ADJECTIVE, "big; large"),
    ("小さい*", "ちいさい*", ADJECTIVE, "small; little"),
    ("良い*", "よい*", ADJECTIVE, "good"),
    ("静か*", "しずか*", QUALITY, "quiet"),
]
TABLES = {
    **dict.fromkeys(("Kanji", "Kana", "NEKanji", "NEKana"), "ID INTEGER PRIMARY KEY, idseq, text"),
    **dict.fromkeys(("Sense", "NETranslation"), "ID INTEGER PRIMARY KEY, idseq"),
    **dict.fromkeys(("SenseGloss", "pos", "misc", "stagk", "stagr", "xref", "antonym"), "sid, text"),
    **dict.fromkeys(("KJP", "KNP"), "kid, text"),
    **dict.fromkeys(("NETransGloss", "NETransType"), "tid, text"),
}


def _fill(database):
    def add(table, *row):
        return database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row).lastrowid

    for table, columns in TABLES.items():
        database.execute(f"CREATE TABLE {table} ({columns})")
    for number, (kanji, kana, pos, senses) in enumerate(ENTRIES):
        for table, marks, spellings in (("Kanji", "KJP", kanji), ("Kana", "KNP", kana)):
            for spelling in spellings.split():
                row = add(table, None, number, spelling.rstrip("*"))
                if spelling.endswith("*"):
                    add(marks, row, "ichi1")
        for glosses in senses.split(" | "):
            add("pos", sense := add("Sense", None, number), pos)
            for gloss in glosses.split("; "):
                add("SenseGloss", sense, gloss)
    add("NEKanji", None, 1, "任天堂")
    add("NEKana", None, 1, "にんてんどう")
    add("NETransGloss", name := add("NETranslation", None, 1), "Nintendo")
    add("NETransType", name, "company")


def write_jmdict(folder):
    with closing(sqlite3.connect(":memory:")) as database:
        _fill(database)
        (folder / "jamdict_data").mkdir(parents=True)
        (folder / "jamdict_data" / "jamdict.db.xz").write_bytes(lzma.compress(database.serialize()))
