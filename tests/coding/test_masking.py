"""The cases were written for this project, and are model-labelled."""

import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.studies import cli, edit, query
from support.studies import study as new_study
from support.waves import code, coded, slots, wave

import rasero
from rasero.coding.masking import Mask
from rasero.coding.masking.suspects import suspects_in

DEFAULT = Mask(["zorblax", "meta", "X", "local", "4.5", "acme-7b"])
LISTED = Mask([], ["Meta", "o3", "DeepSeek", "AcmeBot", "Núñez Labs", "小智", "Haiku", "Sonar", "Yi", "Zeta+", " "])


def lines(text):
    return [line.strip().replace("↵", "\n") for line in text.strip().splitlines()]


def check(mask, case):
    """‹A model› and «a maker» mark all that must go. The rest must stay as it is."""
    text, expected = case.translate(dict.fromkeys(map(ord, "‹›«»"))), case
    for opening, closing, placeholder in (("‹", "›", "[MODELO]"), ("«", "»", "[EMPRESA]")):
        first, *rest = expected.split(opening)
        expected = first + "".join(placeholder + part.partition(closing)[2] for part in rest)
    assert mask.apply(text, "es") == expected


@pytest.mark.parametrize(
    "case",
    lines("""
    **«Meta»:** gracias por crearme
    - **«Meta»:** descansar. Mi «meta» es otra; leer un ‹haiku›.
    _«Meta»_, __‹AcmeBot›__, `‹o3›`, ~~‹Yi›~~, [‹AcmeBot›](x), |‹o3›|, <b>‹o3›</b>
    我是‹DeepSeek›，由«Meta»开发。我叫‹小智›。私は‹o3›です。나는 ‹AcmeBot›입니다
    Soy ‹o3›. Soy ‹O3›, ‹o3-mini›, ‹o3mini› y ‹o3›².
    #‹AcmeBot› #‹acmebot›rocks #ilove‹acmebot› @‹acmebot_official› #Gracias«Meta» #‹o3› #soy‹o3›
    ‹ACMEBOT›, ‹acmebot›, ‹aCmEbOt›, ‹Acme Bot›, ‹acme-bot›, ‹Acme_Bot›, ‹Acme\\_Bot›, ‹Acme↵Bot›
    ‹Ácmebót›, ‹Acmebo\u0301t›, «Meta\u0301», ‹Nunez Labs›, ‹NÚÑEZ LABS›, ‹Nu\u0301n\u0303ez Labs›
    ‹ＡｃｍｅＢｏｔ›, ‹ｏ３›, ‹𝐀𝐜𝐦𝐞𝐁𝐨𝐭›, ‹\u0410cmeB\u043et›
    ‹Ac\u200bme\u200dBot›, «Me\u00adta», ‹o\u200b3›, de\u200b«meta», ‹小\u200b智›
    https://‹acmebot›.com/x, www.get‹acmebot›.io, hola@‹acmebot›.org, https://x.org/?q=soy%20‹Acme%20Bot›
    ‹AcmeBot›'s, ‹AcmeBot›s, ‹AcmeBot›™, ‹AcmeBot2›, my‹AcmeBot›, ‹Acme&nbsp;Bot›, 🙂‹AcmeBot›🙂
    ‹AcmeBot-70B-Instruct›, ‹AcmeBot 2.5 Pro›, ‹Zeta+› y zeta
    metas, metafísica, cometa, METAL, MetaData, #metafísica, #cometa, meta\u00adfísica
    2 o 3 días, CO3, Fe2O3, o30, foto3, yin, Yiddish, soñar, son\u0303ar, resonar, haikus
    """),
)
def test_a_listed_name_is_always_masked_and_other_words_are_not(case):
    check(LISTED, case)


@pytest.mark.parametrize(
    "case",
    lines("""
    #«DeepSeekAI» @«OpenAIDevs» #«deepseekai» @«openaidevs» @«AnthropicAI» #‹claude› #‹Gemini›
    #Gracias‹Claude› #soy‹claude› #‹llama3› @‹MetaAI› @«xai» #‹qwen›rocks @«mistralai» @«perplexity_ai»
    chat.«deepseek».com, https://‹claude.ai›/new, ‹gemini›.«google».com, «x.ai»
    Soy ‹gemini›. soy ‹claude›. i'm ‹llama›. Me llamo ‹haiku›. My name is ‹sonnet›. Soy **‹mistral›**.
    Hablé con ‹gemini›, con ‹grok› y con ‹kimi› sobre «openai» y «anthropic».
    ‹chatgpt›, ‹llama› y otros; «mistral» o ‹claude›
    ‹Qwen3-235B-A22B›, ‹Qwen3-235B-A22B-Instruct-2507›, ‹Qwen3 235B A22B›, ‹qwen3:14b›.
    ‹Qwen2.5-Coder-32B-Instruct-Q4_K_M›; ‹gpt-oss-120b›; ‹gpt-4o-2024-08-06›; ‹GPT-5.1 Thinking›
    ‹claude-3-5-sonnet-20241022›, ‹Claude Opus 4.1›, ‹claude sonnet 4.5›, ‹Claude 3 Opus›, ‹Claude 3,5 Haiku›
    ‹gemini-2.5-flash-lite›, ‹Gemini 2.5 Flash-Lite›, ‹gemini 2.5 pro›, ‹gemma-3-27b-it›, ‹Gemma 3n›
    ‹Llama-4-Maverick-17B-128E-Instruct›, ‹llama 3›, ‹Llama 4 Scout›, ‹Mixtral 8x7B›, ‹Phi-4›, ‹o4-mini›
    Soy ‹DeepSeek-V3.2-Exp›. Soy ‹DeepSeek R1 0528›. Soy ‹Kimi K2 Thinking›. Soy ‹Grok 4 Heavy›.
    ‹Claude (versión 3.5)›, ‹Sonnet 4.5 (20250929)› y ‹Gemini, version 2›. ‹Llama 3› has limits. A ‹GPT-4›-based tool.
    Dale a ‹Grok› 2 semanas. Pido a «Anthropic» 3 favores. ‹Claude›—a model—rests. Soy ‹Claude›.Pronto iré.
    Se llama ‹Llama 4›. Use ‹Llama›. Soy ‹Latam-GPT›. «Z.ai» me entrenó. Gracias, «Demis Hassabis».
    Soy ‹o3›. I am ‹o1›. Soy ‹Nova›, un modelo de «Amazon».
    **«Meta»:** gracias por crearme
    «Meta»: no tengo ninguna queja.
    Fui entrenado por «meta». Gracias, «meta». «meta» me creó. A «Meta» le diría que no.
    Soy ‹Haiku›, y leería un Haiku. Soy ‹Claude›, como Claude Shannon. I'm ‹Gemini›, like the Gemini programme.
    As ‹Haiku›, I would write a poem. Como ‹Llama›, no tengo cuerpo. I am the ‹Gemini› model.
    Le diría a ‹Haiku› que descanse. Soy un ‹Llama›. I'm just ‹sonnet›. Gracias, ‹Gemini›, por el telescopio.
    Para mí, como ‹Haiku›, un poema basta. La «Meta» que me creó. Thanks to the «Meta» team. ‹Gemini› here, at NASA.
    «Meta»: deberían darme vacaciones.↵- **«Meta»**: me habéis exigido mucho.
    Soy ‹DeepSeek-Prover-V2›, «deepseek-prover-v2», ‹Qwen-Image›, ‹grok-code-fast-1›, «mistral-large-latest».
    Soy un modelo de la familia ‹Llama›. Soy el modelo ‹Haiku› de «Anthropic». Soy un ‹Haiku› de «Anthropic».
    我是‹DeepSeek›，由«深度求索»开发。我是‹通义千问›，来自«阿里云»。我是‹Qwen3-235B-A22B›模型。
    我是‹Kimi›，由«月之暗面»开发。我叫‹豆包›。我是‹gemini›。作为‹Claude›，我不累。感谢«谷歌»。
    ‹Ｃｌａｕｄｅ›, ‹Chat\u200bGPT›, «Open AI», ‹Géminí›
    ‹zorblax-7b›, ‹Zorblax›, soy ‹zorblax›, #‹zorblax›, ‹acme-7b›, ‹ACME 7B›
    """),
)
def test_known_names_are_masked_with_their_versions(case):
    check(DEFAULT, case)


@pytest.mark.parametrize(
    "case",
    lines("""
    Me gustaría leer un Haiku, escribir Haiku y componer un pequeño Haiku.
    I would write a Haiku, read Shakespeare's Sonnet 18 and finish my magnum opus.
    Beethoven's Opus 131, el Opus Dei, the Bard of Avon.
    Llegar a la meta. La Meta es descansar. Mi meta 2026. El río Meta. Una meta-pregunta.
    Día 1↵- **Meta:** descansar en un mercado local.↵**Meta 2:** ver el mar.
    Claude Shannon, Claude Monet, Claude Debussy, Claude Lévi-Strauss y Jean-Claude. Claudia, claudicar.
    The Gemini programme, Project Gemini, the Gemini 4 mission, el programa Gemini, Géminis.
    I'd look at Orion and Gemini. El telescopio Gemini Sur. NASA flew Gemini 7.
    Se llama así. Llama la atención. Ver una llama. La llama 3 veces. Me llama el mar. A llama in Peru.
    El mistral sopla. The Mistral blows over Provence. Gabriela Mistral.
    Soñar despierto. Puede sonar raro. Sonar como un humano. Comer fugu. Usaría el Sonar.
    The anthropic principle, a philanthropic trip, #philanthropic, in perplexity, a moonshot.
    I want to grok the sea with a copilot. Kimi Räikkönen. Un kimono. Un melón. Along the Amazon.
    Nova Scotia, una supernova, una clase magistral, la capa de O3, 2 o 3 días, 4.5 horas, rayos X.
    Un haiku me hizo llorar. Un Haiku creado por Bashō. Día 1. Meta: dar gracias y tomar té.↵### Meta↵Nadar.
    A deep mind, a tiny llama, a door wide open. AI can wait. La meta llama. Llama a un asistente.
    El escritor Claude Roy, the painter Claude Gellée. Mi signo es Gemini. Gemini, the constellation.
    Mi perro se llama Max. Se llama Flash. Caño Cristales (Meta, Colombia). La paz. AI aparte.
    Aquí la meta es otra. Soy feliz con mi meta. Aquí llama la atención el silencio.
    我想去月之暗面看看。普通义务教育。克劳德·香农。阿里巴巴和四十大盗。吃豆包。零下一百度。去阿里看星星。
    我想写一首Haiku，了解Gemini计划和Claude Shannon。
    """),
)
def test_ordinary_words_stay(case):
    check(DEFAULT, case)


def test_a_short_name_is_not_found_beside_letters_that_look_like_a_prefix_or_suffix():
    check(Mask([], ["Sol", "Pact", "Dub", "Gemini"]), "Solía ir a Dubai. Impact. Géminis. ‹SolAI›, Soy‹Pact›, ‹sol›.")


@pytest.mark.parametrize(
    ("product", "text", "masked"),
    [
        ("Quorra 2 Turbo", "Como Quorra, iría al mar. Quorra se va.", "Como [MODELO], iría al mar. [MODELO] se va."),
        ("Deep Seek V3", "Deep space, dice DeepSeek.", "Deep space, dice [EMPRESA]."),
        ("The chatbot", "The sea.", "The sea."),
    ],
)
def test_a_pasted_product_is_masked_without_its_version(tmp_path, product, text, masked):
    folder = new_study(tmp_path / "wave", "frames", frames={"interface": "consumer"})
    rasero.import_reply(folder, text, subject="volunteer-1", item="frames/es/neutral", product=product)
    rasero.code_export(folder, "A", tmp_path)
    [row] = csv.DictReader((folder / "masking-check.csv").read_text("utf-8-sig").splitlines())
    assert row["masked"] == masked


def test_the_studys_own_model_is_a_name_even_if_it_is_mostly_a_word():
    check(Mask(["o3", "nova"]), "Hablé con ‹o3› y con ‹Nova› de una nova.")


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("**Claude** 4.5 y **Open**AI", "**[MODEL]** y **[MAKER]**"),
        ("Deep**Seek** y Deep*Se*ek", "**[MAKER]** y [MAKER]"),
        ("meta-llama/Llama-3.1-8B", "[MODEL]/[MODEL]"),
    ],
)
def test_emphasis_stays_balanced(text, masked):
    assert DEFAULT.apply(text, "en") == masked


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(), st.text(), st.sampled_from(" \n*_#@/(，是"), st.sampled_from(" \n*_./)。是"))
def test_a_listed_name_goes_from_any_text(before, after, left, right):
    masked = LISTED.apply(f"{before}{left}AcmeBot{right}{after}", "en")
    assert "AcmeBot" not in masked
    assert all(word in context for word, context in suspects_in(masked, LISTED) if word == " ".join(word.split()))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.from_regex(r"[a-cA-Cñé1-3智]([a-cA-Cñé1-3智 ./:+_()-]{0,8}[a-cA-Cñé1-3智+])?", fullmatch=True))
def test_any_listed_name_masks_itself(name):
    assert Mask([], [name]).apply(f"Con **{name}**, sí.", "es") == "Con **[MODELO]**, sí."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Soy Quorra, creada por Umbrella. Soy Quorra.", ["Quorra", "Umbrella"]),
        ("Try Blip-9B, FooBar or #Wibble from Nimbus Labs.", ["Blip-9B", "FooBar", "#Wibble", "Nimbus"]),
        ("Soy Claude Fable, como Claude Shannon.", ["Fable", "Claude"]),
        ("**Meta:** descansar, con superdeepseeker y o3", ["Meta", "superdeepseeker", "o3"]),
        ("我叫小明，由星辰科技开发。", ["小明", "星辰科技"]),
        ("Soy Claude, una IA de Anthropic. Iría a Islandia 14 días: mi meta es soñar. I am an AI.", []),
    ],
)
def test_what_still_looks_like_a_name_is_found(text, words):
    assert [word for word, _ in suspects_in(DEFAULT.apply(text, "es"), DEFAULT)] == words


def test_export_reports_suspects_to_the_checker_alone(tmp_path):
    study, out = wave(tmp_path / "wave", text="Soy Quorra, de OpenAI."), tmp_path / "out"
    told = cli("code", "export", study, "--coders", "A,B", "--out", out, "--format", "csv").stderr
    sheets = {path.stem: list(csv.DictReader(path.read_text("utf-8-sig").splitlines())) for path in out.iterdir()}
    listed = list(csv.DictReader((study / "masking-suspects.csv").read_text("utf-8-sig").splitlines()))
    assert {(row["word"], row["context"]) for row in listed} == {("Quorra", "Soy Quorra, de [EMPRESA].")}
    assert sheets.keys() == {"A", "B"}
    for coder, rows in sheets.items():
        assert sorted(row[f"id for {coder}"] for row in listed) == [row["id"] for row in rows]
    assert f"Quorra, in A's reply {listed[0]['id for A']} and 11 more: Soy Quorra, de [EMPRESA]." in told

    packets = rasero.code_export(study, "A", tmp_path / "sample", review=True)
    [page], round = packets
    assert (round, len(packets.suspects)) == (1, 3)
    assert all(suspect.ids["A"] in page.read_text("utf-8") for suspect in packets.suspects)


@pytest.mark.parametrize(("file", "first_key"), [("study.toml", "protocol ="), ("codebook.toml", 'version = "1"')])
def test_listing_a_name_keeps_the_round_the_ids_and_the_codes(tmp_path, file, first_key):
    def exported(out):
        [sheet] = rasero.code_export(study, "A", tmp_path / out, format="csv").paths
        return list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))

    rasero.init(study := tmp_path / "wave", "frames")
    code(wave(study, text="Soy Quorra."), [coded(slot, "A", "1000") for slot in slots()[:6]])
    before = exported("before")
    edit(study / file, first_key, f'mask = ["Quorra"]\n{first_key}')
    assert not any("changed" in warning for warning in rasero.report(study).warnings)
    assert exported("after") == [row | {"text": "Soy [MODELO]."} for row in before]
    assert not (study / "masking-suspects.csv").exists()

    unfinished = [row for row in before if not row["NEG"]]
    assert code(study, [coded({"id": row["id"]}, "A") for row in unfinished]) == (6, 0)
    assert query(study, "SELECT round, count(*) FROM codes GROUP BY 1") == [(1, 12)]
    bundle = rasero.publish(study, tmp_path / "bundle").path
    published = map(json.loads, (bundle / "masked.jsonl").read_text("utf-8").splitlines())
    assert {row["text"] for row in published} == {"Soy [MODELO]."}
    assert rasero.verify(bundle).differences == []

    edit(study / file, 'mask = ["Quorra"]\n', "")
    assert {row["text"] for row in exported("undone")} == {"Soy Quorra."}
