"""The kinds of misspelling, and how unlikely each is, in nats. A word is corrected only if that explains more."""

PENALTIES = {
    "particle": 5.0,
    "long-vowel-dropped": 6.0,
    "long-vowel-by-sound": 6.0,
    "long-vowel-added": 9.0,
    "small-tsu-dropped": 6.0,
    "small-tsu-added": 10.0,
    "small-kana-large": 6.0,
    "voicing-mark-dropped": 6.5,
    "voicing-mark-added": 10.5,
    "voicing-mark-swapped": 8.0,
    "ji-zu": 7.0,
    "n-dropped": 9.0,
}
