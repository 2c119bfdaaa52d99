# ruff: noqa: E501
"""What each mistake is told, in English and in easy Japanese.

{right} is the replacement. The proposal that found the mistake fills the rest.
"""

from kanaseg.checker.mistake import Language
from kanaseg.checker.proposal import Reason

_TABLE = """
long-vowel-dropped | {right} has a long vowel: write {new} after {before}. | 「{right}」は「{before}」を のばします。「{new}」を かきます。
long-vowel-added | The vowel of {before} is short in {right}, so no {old} follows it. | 「{right}」は「{before}」を のばしません。「{old}」は いりません。
long-vowel-by-sound | The long vowel of {right} is written with {new}, not {old}. | 「{right}」の のばす おとは、「{old}」ではなく「{new}」と かきます。
small-tsu-dropped | {right} has a short stop after {before}, which is written with a small {new}. | 「{right}」は「{before}」の あとに ちいさい「{new}」を かきます。
small-tsu-added | {right} has no stop after {before}, so it has no small {old}. | 「{right}」に ちいさい「{old}」は いりません。
small-kana-large | In {right}, write {new} small: a full-size {old} is a sound of its own. | 「{right}」の「{new}」は ちいさく かきます。
large-kana-small | In {right}, write {new} full size: it is a sound of its own. | 「{right}」の「{new}」は おおきく かきます。
voicing-mark-dropped | {right} has {new}, not {old}: the mark changes the sound. | 「{right}」は「{old}」ではなく「{new}」です。みぎうえの しるしを つけます。
voicing-mark-added | {right} has {new}, with no mark, not {old}. | 「{right}」は「{old}」ではなく「{new}」です。みぎうえの しるしは いりません。
voicing-mark-swapped | {right} has {new}, not {old}: ゛ makes a b sound, and ゜ a p sound. | 「{right}」は「{old}」ではなく「{new}」です。てんてんと まるに きを つけましょう。
ji-zu | {old} and {new} sound the same, but {right} is written with {new}. | 「{old}」と「{new}」は おなじ おとですが、「{right}」は「{new}」と かきます。
n-dropped | {right} has {new} after {before}, which takes a beat of its own. | 「{right}」は「{before}」の あとに「{new}」を かきます。
particle | As a particle, the sound {old} is written {new}. | 「{old}」と よみますが、じょしは「{new}」と かきます。
look-alike | {old} and {new} look alike, but {right} is written with {new}. | 「{old}」と「{new}」は かたちが にています。「{right}」は「{new}」です。
changed | The word is {right}, with {new} and not {old}. | ただしくは「{right}」です。「{old}」ではなく「{new}」です。
swapped | The word is {right}: {old} is the wrong way round. | ただしくは「{right}」です。「{old}」の じゅんばんが はんたいです。
missing | The word is {right}: {new} is missing. | ただしくは「{right}」です。「{new}」が ありません。
extra | Write {right}: there is one {old} too many. | ただしくは「{right}」です。「{old}」が ひとつ おおいです。
okurigana | The kana after the kanji are written so: {right}. | かんじの あとの ひらがなは「{right}」と かきます。
space | {right} is one word, so it has no space inside. | 「{right}」は ひとつの ことばです。あいだを あけません。
loanword | {right} comes from another language, so it is written in katakana. | 「{right}」は がいこくの ことばなので、カタカナで かきます。
counter | {number} with the counter {counter} is read {form}. | 「{number}」と「{counter}」で「{form}」と よみます。
number | The sounds of {number} change, and it is read {form}. | 「{number}」は おとが かわって「{form}」に なります。
masu | Before {next}, {word} becomes {form}: {right}. | 「{next}」の まえでは、「{word}」は「{form}」に なります。「{right}」です。
stem | This ending follows the ます-stem, which for {word} is {form}. | ここは ますの かたちを つかいます。「{word}」は「{form}」に なります。
purpose | To say why you go or come, put the ます-stem before に: {word} becomes {form}. | 「〜に いく・くる」の まえでは、「{word}」は「{form}」に なります。
dictionary | The dictionary form is {word}: it is not made by adding る. | じしょけいは「{word}」です。「る」を つけて つくる ことは できません。
te | {word} has the て-form {form}. | 「{word}」の てけいは「{form}」です。
past | {word} has the plain past {form}. | 「{word}」の たけいは「{form}」です。
nai | {word} has the plain negative {form}ない. | 「{word}」の ないけいは「{form}ない」です。
aru | The negative of ある is just ない. | 「ある」の ないけいは「ない」です。
polite verb | A verb is made polite with a form of ます, not with です: {word} becomes {form}. | どうしには「です」ではなく「ます」を つかいます。「{word}」は「{form}」に なります。
verb as noun | です and だ follow nouns, so the verb needs こと to become one: {form}. | 「です・だ」の まえは めいしです。どうしには「こと」を つけて「{form}」に します。
because | To give a reason, a verb or an い-adjective takes ので: {form}. | りゆうを いう ときは「ので」を つけます。「{form}」に します。
before a noun | A verb takes its plain form before a noun: {form}. | めいしの まえの どうしは ふつうけいです。「{form}」に します。
form | Here {word} takes the form {form}. | ここでは「{word}」は「{form}」の かたちに なります。
join | Before what follows, {word} is written {form}. | つぎの ことばの まえでは「{form}」に なります。
plain | This pattern needs the plain form: {form}. | ここは ふつうけいを つかいます。「{form}」に します。
gerund | A verb takes its plain form and の to stand as a noun: {form}. | どうしは「{form}」に すると、めいしの ように つかえます。
tari | A list made with たり ends with する: {right}. | 「〜たり」の さいごには「する」を つけます。「{right}」に します。
must | "Must" is the set phrase 〜{form}. | かならず する ことは「〜{form}」と いいます。
must not | "Must not" is the set phrase 〜{form}. | しては だめな ことは「〜{form}」と いいます。
know | The negative of しっています is しりません, without いる. | 「しっています」の ひていは「しりません」です。
adjective as noun | An い-adjective becomes a noun with さ: {word} becomes {form}. | いけいようしは「い」を「さ」に すると めいしに なります。「{form}」に します。
before | まえに always follows the dictionary form: {form}. | 「まえに」の まえは いつも じしょけいです。「{form}」に します。
after | あとで always follows the plain past: {form}. | 「あとで」の まえは いつも たけいです。「{form}」に します。
experience | To tell of an experience, put the plain past before ことがある: {form}. | けいけんの「ことが ある」の まえは たけいです。「{form}」に します。
needs te | This pattern needs the て-form, which for {word} is {form}. | ここは てけいを つかいます。「{word}」の てけいは「{form}」です。
do not | To ask someone not to do something, use ないで: {form}. | しないように たのむ ときは「ないで」です。「{form}」に します。
conditional | {word} has the ば-form {form}ば. | 「{word}」の ばけいは「{form}ば」です。
volitional | {word} has the "let's" form {form}. | 「{word}」の いこうけいは「{form}」です。
potential | To say "can" or "is done", {word} becomes {form}る. | 「{word}」の かのうけい・うけみけいは「{form}る」です。
passive | {word} has the passive {form}る. | 「{word}」の うけみけいは「{form}る」です。
causative | {word} has the causative {form}る. | 「{word}」の しえきけいは「{form}る」です。
no da | だ never follows a verb or an い-adjective: {form} is enough. | どうしと いけいようしの あとに「だ」は つけません。「{form}」だけで いいです。
no na | な never follows a verb or an い-adjective here: {form} is enough. | どうしと いけいようしの あとに「な」は つけません。「{form}」だけで いいです。
no no | A verb comes straight before its noun, with no の: {form}. | どうしと めいしの あいだに「の」は いりません。「{form}」だけで いいです。
adjective past | An い-adjective makes its past with かった: {word} becomes {form}. | いけいようしの かこは「かった」です。「{word}」は「{form}」に なります。
adjective negative | An い-adjective changes い to く for the negative: {word} becomes {right}. | いけいようしの ひていは「い」を「く」に します。「{word}」は「{right}」に なります。
adjective te | An い-adjective is joined on with くて: {word} becomes {form}. | いけいようしの てけいは「くて」です。「{word}」は「{form}」に なります。
adverb | Before a verb, an い-adjective changes い to く: {word} becomes {form}. | どうしの まえでは「い」を「く」に します。「{word}」は「{form}」に なります。
adjective stem | Before すぎる, and the そう of "looks", {word} drops its い: {form}. | 「すぎる」「そう」の まえでは「い」を とります。「{word}」は「{form}」に なります。
adjective plain | An い-adjective keeps its い, and です follows it directly: {right}. | いけいようしは「い」の あとに そのまま「です」を つけます。「{right}」です。
adjective conditional | {word} has the ば-form {form}ば. | 「{word}」の ばけいは「{form}ば」です。
adjective noun | An い-adjective ends in い, and comes straight before its noun: {form}. | いけいようしは「{form}」の まま めいしに つづけます。
copula | {word} is no verb or い-adjective, so it takes a form of です or だ: {form}. | 「{word}」の あとは「です・だ」の かたちを つかいます。「{form}」に します。
copula negative | {word} is no い-adjective, so its negative has じゃ or では: {right}. | 「{word}」の ひていは「じゃ」か「では」を つかいます。「{right}」に します。
copula te | {word} is no い-adjective, so it is joined on with で: {form}. | 「{word}」は いけいようしでは ないので、「{form}」で つなぎます。
copula adverb | {word} is no い-adjective, so it takes に before a verb: {form}. | 「{word}」は どうしの まえで「{form}」に なります。
bare | Nothing comes between {word} and {next}. | 「{word}」と「{next}」の あいだには なにも いれません。
na | {word} needs な before a noun, の or ん: {form}. | めいしや「の」「ん」の まえでは「{form}」に なります。
da | {word} needs だ here, since it ends a clause: {form}. | ここでは「{word}」の あとに「だ」が いります。
suru | {word} is a noun, and needs する to become a verb: {right}. | 「{word}」は めいしです。「する」を つけて「{right}」に します。
polite | One polite ending is enough, and here it is {form}. | ていねいな かたちは ひとつだけです。ここは「{form}」です。
gap を | Use を after {word}: it marks what {predicate} acts on, or a place that is passed or left. | 「{word}を {predicate}」と いいます。「を」は うごきの たいしょうや、とおる ところに つけます。
gap に | Use に after {word}: it marks the place or the person that {predicate} is directed to. | 「{word}に {predicate}」と いいます。「に」は いく ところや、あいてに つけます。
gap に when | Use に after {word}: it marks the point in time or space. | ときや ばしょを しめす「{word}」には「に」を つけます。
gap に where | Use に after {word}: with {predicate}, it marks where someone or something is. | 「{word}に {predicate}」と いいます。いる ところ・ある ところには「に」を つけます。
gap に result | Use に before なる: it marks what something becomes. | 「{word}に なる」と いいます。かわった あとの ものには「に」を つけます。
gap へ | Use へ or に after {word}: they mark where one goes. | 「{word}へ {predicate}」と いいます。「へ」や「に」は いく ところに つけます。
gap で | Use で after {word}: it marks where an action ({predicate}) happens, or what it is done with. | 「{word}で {predicate}」と いいます。「で」は なにかを する ところや、つかう ものに つけます。
gap が | Use が after {word}: it marks who or what {predicate} is about. | 「{word}が {predicate}」と いいます。「が」は、だれが・なにが そうなのかを あらわします。
gap は | Use は after {word}: it marks what the sentence is about. | 「{word}」は はなしの テーマなので、「は」を つけます。
gap と | Use と after {word}: it means "with" or "and", and it marks what is said or thought. | 「{word}」の あとは「と」です。いっしょの ひとや、いう こと・おもう ことに つけます。
gap の | の joins one noun to the next: {word}の{next}. | めいしと めいしは「の」で つなぎます。「{word}の {next}」です。
gap な | {word} needs な before a noun, の or ん: {word}{new}{next}. | めいしや「の」「ん」の まえでは「な」を つけます。「{word}{new}{next}」です。
gap だ | {word} needs だ here, since it ends a clause: {word}{new}. | ここでは「{word}」の あとに「だ」が いります。
gap noun | A verb needs の to stand as a noun before a particle: {word}{new}. | どうしの あとに「の」を つけると、めいしの ように なります。「{word}{new}」です。
gap time | {word} tells when or how long by itself, so it takes no {old}. | 「{word}」の あとに「{old}」は いりません。そのままで ときを あらわします。
gap direct | A verb or an い-adjective takes no {old} here: {word}{new}{next}. | どうしや いけいようしの あとに「{old}」は いりません。「{word}{new}{next}」です。
gap extra | No {old} is needed between {word} and {next}. | 「{word}」と「{next}」の あいだに「{old}」は いりません。
gap other | The particle that fits after {word} is {new}. | 「{word}」の あとは「{new}」を つかいます。
"""
MESSAGES = {name: texts for name, *texts in (line.split(" | ") for line in _TABLE.strip().splitlines())}


def message(reasons: list[Reason], right: str, language: Language) -> str:
    texts = (MESSAGES[name][language == "ja"].format(right=right, **blanks) for name, blanks in reasons)
    return ("" if language == "ja" else " ").join(dict.fromkeys(texts))
