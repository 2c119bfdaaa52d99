"""Makes tokens of the chosen paths."""

from collections.abc import Iterator, Sequence

from kanaseg.confidence import confidences
from kanaseg.homophones import Homophones
from kanaseg.lattice import Node
from kanaseg.lexicon import FIRST, KNOWN, NEXT, STAND_IN, UNKNOWN, Word
from kanaseg.network import Network
from kanaseg.pos import provisional_pos
from kanaseg.script import has_hiragana, has_kanji, hiragana, katakana
from kanaseg.search import word_steps, words_of
from kanaseg.sentences import Sentence
from kanaseg.tokens import NAME, Token
from kanaseg.user_words import UserWords

_new = tuple.__new__  # a third of the time that Token(...) takes
_NUMBER, _SYMBOL = "名詞-数詞", "補助記号"
# A noun that can be a verb or an adjective is one before these: べんきょう|する, げんき|な.
_TURNS = {"サ変": ("VERB", {"する", "できる", "出来る", "いたす", "致す"}), "形状詞": ("ADJ", {"だ", "です"})}


def annotate(
    sentences: Sequence[Sentence], homophones: Homophones, network: Network | None, user_words: UserWords | None
) -> Iterator[list[Token]]:
    paths = [sentence.path() for sentence in sentences]
    for sentence, path, (choices, surprises) in zip(sentences, paths, homophones.choose(paths, network), strict=True):
        surprises = [value - node.share for value, node in zip(surprises, path, strict=True)]
        if (nodes := words_of(path)) is not path:
            steps = word_steps(path)
            choices, surprises = [choices[own.start] for own in steps], [sum(surprises[own]) for own in steps]
        source, base, tokens = sentence.source, sentence.start, []
        sureness = confidences(sentence, nodes, surprises)
        parts = zip(nodes, choices, sentence.spans(nodes), sureness, strict=True)
        for node, (word, alternatives), (start, end), confidence in parts:
            unknown, suggestion = False, None
            if node.kind != KNOWN or (sentence.offsets and word.tag.startswith(_SYMBOL)):
                word = _described(node, word, source[start:end], user_words)
                unknown = node.kind not in (KNOWN, STAND_IN) and word.tag != _NUMBER
            elif node.mistake:
                suggestion = word.reading if has_hiragana(source, start, end) else katakana(word.reading)
            place = source[start:end], base + start, base + end
            about = provisional_pos(word.tag), unknown, confidence, alternatives, suggestion, node.mistake or None
            tokens.append(_new(Token, place + word[:7] + about))
        _resolve_pos(tokens)
        yield tokens


def _described(node: Node, word: Word, surface: str, user_words: UserWords | None) -> Word:
    """A symbol, or a word that the lexicon lacks, stands for itself."""
    text = node.text.lstrip()
    kanji = text if node.kind in (FIRST, NEXT) and text != hiragana(text) else surface
    reading = hiragana(text if node.kind in (FIRST, NEXT) else surface)
    if node.kind == STAND_IN and user_words:
        given = user_words[text]
        reading, kanji = hiragana(given.spelling), given.kanji or given.spelling
    # MeCab has no class for characters past U+FFFF, so it takes kanji such as 𠮷 for symbols.
    tag = NAME if word.tag.startswith(_SYMBOL) and node.kind == UNKNOWN and has_kanji(text) else word.tag
    return Word(tag, "", reading, katakana(reading), kanji, kanji, reading, 0.0)


def _resolve_pos(tokens: list[Token]) -> None:
    for at, token in enumerate(tokens[:-1]):
        if token.pos == "NOUN" and token.tag.endswith("可能"):
            following = tokens[at + 1]
            for kind, (pos, lemmas) in _TURNS.items():
                if kind in token.tag and following.lemma in lemmas:
                    tokens[at : at + 2] = token._replace(pos=pos), following._replace(pos="AUX")
