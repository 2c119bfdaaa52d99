"""The `kanaseg` command, run as users run it."""

import gzip
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import kanaseg
from kanaseg.formats import conllu

COMMAND = [sys.executable, "-c", "from kanaseg.cli.main import main; main()"]
TEXT, CUT = "きょうはいいてんき\n\nとりがとぶ\n", "きょう は いい てんき\n\nとり が とぶ\n"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.txt").write_bytes(TEXT.encode())
    return tmp_path


def run(*args, data=b"", **more):
    done = subprocess.run([*COMMAND, *args], input=data, capture_output=True, timeout=300, **more)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_files_and_standard_input_in_any_locale(folder):
    (folder / "windows.txt.gz").write_bytes(gzip.compress(TEXT.replace("\n", "\r\n").rstrip().encode("utf-8-sig")))
    environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    assert run("in.txt", "-", "windows.txt.gz", data=TEXT.encode(), env=environment) == (0, CUT * 3, "")


def test_encoding_and_words(folder):
    (folder / "class.csv").write_bytes("もふりん,人名\n".encode("cp932"))
    result = run("--encoding", "cp932", "--words", "class.csv", data="もふりんがきた".encode("cp932"))
    assert result == (0, "もふりん が き た\n", "")
    assert run("--words-encoding", "cp932", "--words", "class.csv", data="もふりんがきた".encode()) == result


def test_spelling_can_be_turned_off():
    text = "わたしわがくせいです。\n".encode()
    assert "Correct=は" in run("-O", "conllu", data=text)[1]
    assert "Correct=" not in run("-O", "conllu", "--no-spelling", data=text)[1]


def test_check_reports_as_a_linter_does(folder):
    (folder / "b.txt").write_bytes("はい。\r\n\r\n𠮷田さんわがくせいです。".encode("utf-8-sig"))
    (mistake,) = kanaseg.check("𠮷田さんわがくせいです。")
    assert run("--check", "in.txt") == (0, "", "")
    assert run("--check", "in.txt", "b.txt", "-j", "2") == (1, f"b.txt:3:5: {mistake.message}\n", "")
    assert run("--check", "b.txt", "--kinds", "spelling,counter") == (0, "", "")
    status, out, _ = run("--check", "-O", "json", "--hints", "--language", "ja", "b.txt")
    record = json.loads(out)
    assert (status, record["file"], record["line"], record["start"], record["replacements"]) == (1, "b.txt", 3, 4, [])
    assert record["message"] == f"わ: {kanaseg.KINDS['particle'].ja}"


@pytest.mark.parametrize("args", [["missing.txt"], ["--kinds", "typos"], ["--confidence", "7"], ["-O", "html"]])
def test_check_ends_with_2_on_trouble(args):
    status, out, error = run("--check", *args)
    assert (status, out) == (2, "") and "Traceback" not in error


def test_wrapped_text_keeps_its_line_numbers(folder):
    (folder / "in.txt").write_bytes("おき\r\nなわへいく。\r\n\r\nはい。\r\nわたしわがくせいです。".encode())
    assert run("--wrapped", "in.txt")[1] == "おきなわ へ いく 。\n\nはい 。 わたし わ がくせい です 。\n"
    assert run("--wrapped", "--check", "in.txt")[1].startswith("in.txt:5:4: ")
    run("--wrapped", "-O", "conllu", "in.txt", "-o", "out")
    found = [(s.id, s.words[0].form, s.words[0].misc["TokenRange"]) for s in conllu.read(folder / "out")]
    assert found == [("1-1", "おきなわ", "0:5"), ("4-1", "はい", "0:2"), ("4-2", "わたし", "4:7")]


def test_romaji():
    assert run("--romaji", "-O", "kanji", data=b"gakkou")[1] == "学校\n"


def test_a_folder_is_a_class(folder):
    (folder / "class").mkdir()
    for name, data in {"Ben 10.txt": TEXT.encode(), "Ben 2.txt": b"", "me.png": b"\x89PNG\0", ".hidden": b""}.items():
        (folder / "class" / name).write_bytes(data)
    status, out, error = run("class", "-O", "html")
    assert (status, re.findall("<h1>(.*)</h1>", out)) == (0, ["Class report", "Ben 2", "Ben 10"])
    assert "me.png is not text" in out and "me.png is not text" in error
    status, out, error = run("class/me.png")
    assert status == 1 and error.startswith("kanaseg: class/me.png is not text")


def test_version():
    assert run("--version") == (0, f"kanaseg {kanaseg.__version__}\n", "")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_bad_bytes_get_one_line_after_the_good_lines(jobs):
    status, out, error = run("-j", jobs, data=TEXT.encode() + "みかん".encode()[:-1])
    assert (status, out, error.count("\n")) == (1, CUT, 1)
    assert "standard input, line 4: not utf-8" in error


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["in.txt", "missing.txt"], "missing.txt"),
        (["-d", "nowhere"], "nowhere has no manifest.json"),
        (["--encoding", "klingon"], "'klingon' is unknown"),
        (["-N", "0"], "'0' is not a whole number"),
        (["-N", "2", "-O", "html"], "leave out -N"),
        (["--grade", "2"], "--grade goes with -O kanji"),
        (["--parse", "-O", "json"], "leave out -O json"),
        (["-o", "no/out.txt"], "kanaseg: no/out.txt: No such file or directory"),
        (["-o", "new/"], "'new/' is a folder's name"),
    ],
)
def test_bad_arguments(args, message):
    status, out, error = run(*args)
    assert status and not out
    assert message in error.splitlines()[-1] and "Traceback" not in error


def test_output_is_replaced_only_by_a_whole_one(folder):
    out = folder / "out.txt"
    assert run("in.txt", "-o", "out.txt") == (0, "", "")
    out.chmod(0o600)
    assert run("-o", "out.txt", data="ねこ\n".encode() + b"\xff")[0] == 1
    assert out.read_bytes().decode() == CUT
    assert sorted(path.name for path in folder.iterdir()) == ["in.txt", "out.txt"]
    assert run("-o", "out.txt", data="ねこ".encode())[0] == 0
    assert (out.read_bytes().decode(), out.stat().st_mode & 0o777) == ("ねこ\n", 0o600)


def test_output_is_compressed_as_its_name_says(folder):
    run("in.txt", "-o", "out.gz")
    assert gzip.decompress((folder / "out.gz").read_bytes()).decode() == CUT
    assert (folder / "out.gz").read_bytes()[10:14] == b"out\0"  # the name that gunzip -N restores


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/7"])
def test_an_open_stream_is_added_to(folder, name):
    (folder / "log").write_text("before\n")
    number = {"/dev/stdout": 1, "/dev/stderr": 2, "/dev/fd/7": 7}[name]
    subprocess.run(["sh", "-c", f'"$@" {number}>> log', "sh", *COMMAND, "in.txt", "-o", name], check=True)
    assert (folder / "log").read_bytes().decode() == "before\n" + CUT


def test_a_write_protected_file_is_kept(folder):
    (folder / "kept.txt").write_text("mine")
    (folder / "kept.txt").chmod(0o444)
    assert run("in.txt", "-o", "kept.txt") == (1, "", "kanaseg: kept.txt is write-protected; write to another file\n")
    assert (folder / "kept.txt").read_text() == "mine"


def test_trouble_with_a_file_names_the_path_that_the_user_gave(folder):
    (folder / "link").symlink_to("gone/file")
    (folder / "loop").symlink_to("loop")
    for args in ["link"], ["in.txt", "-o", "link"]:
        assert run(*args)[2] == "kanaseg: link: links to gone/file, which is missing\n"
    assert run("in.txt", "-o", "loop")[2] == "kanaseg: loop: Too many levels of symbolic links\n"
    assert run("in.txt", "-o", "in.txt/out")[2] == "kanaseg: in.txt/out: Not a directory\n"
    full = subprocess.run(["sh", "-c", 'ulimit -f 0; "$@"', "sh", *COMMAND, "in.txt", "-o", "out"], capture_output=True)
    assert full.stderr == b"kanaseg: out: File too large\n"
    assert sorted(path.name for path in folder.iterdir()) == ["in.txt", "link", "loop"]


def test_two_interrupts_end_it_quietly(folder):
    with subprocess.Popen([*COMMAND, "-j", "2"], **PIPES, start_new_session=True) as process:
        process.stdin.write(TEXT.encode())
        process.stdin.flush()
        process.stdout.readline()
        for _ in range(2):
            os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, b"")  # the pipe ends once no worker is left


def test_an_input_is_never_the_output(folder):
    (folder / "link.txt").symlink_to("in.txt")
    errors = [run("in.txt", "-o", "link.txt")[2], run("--words", "in.txt", "-o", "in.txt")[2]]
    with (folder / "in.txt").open("r+b") as file:
        for args, streams in (["-o", "in.txt"], {"stdin": file}), (["in.txt"], {"stdout": file}):
            errors.append(subprocess.run([*COMMAND, *args], stderr=subprocess.PIPE, text=True, **streams).stderr)
    assert all("is also an input" in error for error in errors)
    assert (folder / "in.txt").read_bytes().decode() == TEXT


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_line_is_answered_before_the_next_comes(jobs):
    with ThreadPoolExecutor(1) as reader, subprocess.Popen([*COMMAND, "-j", jobs], **PIPES) as process:
        for line, expected in zip(TEXT.splitlines(True), CUT.splitlines(True), strict=True):
            process.stdin.write(line.encode())
            process.stdin.flush()
            try:
                assert reader.submit(process.stdout.readline).result(timeout=60).decode() == expected
            except TimeoutError:
                process.kill()
                raise
        assert process.communicate(timeout=60) == (b"", b"")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_is_quiet(folder, jobs):
    (folder / "in.txt").write_bytes(TEXT.encode() * 20_000)
    with subprocess.Popen([*COMMAND, "in.txt", "-j", jobs], **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 141)


@pytest.mark.parametrize("name", ["wakati", "conllu", "html"])
def test_processes_change_nothing(folder, name):
    lines = [f"ねこが{number}ひきいる。" + " " * 2000 for number in range(100)]  # spaces fill batches cheaply
    (folder / "in.txt").write_bytes("\n".join(lines).encode())
    alone = run("in.txt", "-O", name)
    assert alone[0] == 0 and "99" in alone[1]
    assert run("in.txt", "-O", name, "-j", "2") == alone


def test_a_long_line_is_one_record():
    line = "はながさく" * 3000
    assert run(data=line.encode())[1].replace(" ", "") == line + "\n"


def test_parse_gives_each_sentence_one_root(folder):
    assert run("--parse", "-o", "out.conllu", data="あめがふる。かさをさす。\n\nねこ\n".encode()) == (0, "", "")
    sentences = list(conllu.read(folder / "out.conllu"))
    assert [(s.id, s.text) for s in sentences] == [("1-1", "あめがふる。"), ("1-2", "かさをさす。"), ("3-1", "ねこ")]
    for sentence in sentences:
        assert [word.deprel for word in sentence.words if word.head == 0] == ["root"]
        assert all(word.deprel and "_as_" not in word.deprel for word in sentence.words)


def test_parse_names_its_extra():
    script = "import sys; sys.modules['spacy'] = None; from kanaseg.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "--parse", "in.txt"], capture_output=True, text=True)
    assert "kanaseg[ud]" in done.stderr and done.stderr.count("\n") == 1
