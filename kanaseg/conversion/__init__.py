"""Text in another script: kanji, kana, romaji and furigana."""
