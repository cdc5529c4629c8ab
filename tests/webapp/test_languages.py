import re

import pytest

from tests.catalogues import CHINESE, read_catalogue, source_messages
from webapp.languages import closest


def first(forms):
    return forms if isinstance(forms, str) else forms[0]


@pytest.mark.parametrize("code", CHINESE)
def test_every_sentence_is_translated_with_its_placeholders(code):
    translated = {first(each.id): first(each.string) for each in read_catalogue(code) if each.id}
    wanted = {first(each.id) for each in source_messages() if each.id}
    assert {english for english, chinese in translated.items() if chinese} == wanted
    for english, chinese in translated.items():
        assert set(re.findall(r"%\(\w+\)s|%", chinese)) == set(re.findall(r"%\(\w+\)s|%", english)), english


@pytest.mark.parametrize(
    ("english", "simplified", "traditional"),
    [
        ("Global best-first", "全局择优搜索", "全局擇優搜索"),
        ("Local best-first", "局部择优搜索", "局部擇優搜索"),
        ("Uniform-cost", "代价树广度优先搜索", "代價樹廣度優先搜索"),
        ("Evaluation function", "估价函数", "估價函數"),
        ("Heuristic", "启发函数", "啟發函數"),
        ("Misplaced tiles", "不在位数码", "不在位數碼"),
        ("Expand next node", "扩展下一个结点", "擴展下一個結點"),
        ("OPEN", "OPEN表", "OPEN表"),
    ],
)
def test_the_lectures_terms(english, simplified, traditional):
    assert [read_catalogue(code)[english].string for code in CHINESE] == [simplified, traditional]


@pytest.mark.parametrize(
    ("tag", "language"),
    [
        ("zh", "zh-Hans"),
        ("zh-CN", "zh-Hans"),
        ("zh-SG", "zh-Hans"),
        ("zh-TW", "zh-Hant"),
        ("zh-hk", "zh-Hant"),
        ("zh-Hant", "zh-Hant"),
        ("zh-Hans-HK", "zh-Hans"),
        ("en-AU", "en"),
        ("fr", None),
        ("*", None),
    ],
)
def test_chinese_is_chosen_by_script(tag, language):
    assert closest(tag) == language
