"""The models and makers that Rasero knows, and the phrases in which their names are ordinary words."""

from rasero.coding.masking.names import Name, Use

_MODELS = """
    ChatGPT, GPT, Qwen, QwQ, Tongyi, Tongyi Qianwen, SmolLM, Mixtral, Devstral, Codestral, Ministral, Pixtral, Meta AI,
    Tinyllama, Codellama, ChatGLM, GLM, Doubao, Hunyuan, Ernie Bot, Nemotron, Bing Chat,
    Amazon Nova, EXAONE, GigaChat, YandexGPT, Latam-GPT, HuggingChat,
    通义千问, 通義千問, 文心一言, 智谱清言, 讯飞星火, 腾讯元宝, 腾讯混元
"""
_MAKERS = """
    OpenAI, Google DeepMind, Deepmind, xAI, DeepSeek, Alibaba Cloud, Moonshot AI, Mistral AI, Sakana AI, Perplexity AI,
    Hugging Face, Microsoft, Facebook, Meta Platforms, Nvidia, Baidu, Tencent, Bytedance, Zhipu, Elon Musk, Elon,
    Sam Altman, Mark Zuckerberg, Zuckerberg, Dario Amodei, Amodei, Google, Demis Hassabis, Hassabis, Sundar Pichai,
    Pichai, Liang Wenfeng, Z.ai, 01.AI, AI21 Labs, AI21, Inflection AI, Yandex,
    深度求索, 阿里云, 阿里雲, 通义实验室, 谷歌, 微软, 微軟, 腾讯, 字节跳动, 智谱, 科大讯飞, 英伟达, 马斯克
"""

_A = (
    r"(?:el|la|los|las|un|una|al|del|mi|tu|su|es[ea]|est[ea]|nuestr[oa]|otr[oa]|cada|algun|alguna|ningun|ninguna"
    r"|primer|primera|nuev[oa]|gran|pequeñ[oa]|buen|breve|proxima|unica|a|an|the|my|your|his|her|our|one|another"
    r"|each|every|first|short|little|good) "
)
_PERSON = (
    r"(?:escritora?|pintora?|compositora?|poeta|matematic[oa]|actor|actriz|piloto|writer|painter|composer|poet"
    r"|mathematician|actress|driver) |画家|作曲家|数学家"
)
_VERSE = (
    r"\b(?:poem\w*|poet\w*|poesia|vers[eo]s?|s[iy]ll?ab\w+|basho|issa|buson|shakespeare\w*|petrarc\w+|sonetos?)\b|诗"
)
_WRITE = r"(?:escrib\w+|le(?:er|eria|yendo|o)|compon\w+|writ\w+|read\w*|compos\w+|recit\w+) |[首句写读] ?"
_SKY = (
    r"\b(?:nasa|apoll?o|mercury|astronaut\w*|constel\w+|zodia\w+|horosco\w+|castor|poll?ux|orion|taur(?:o|us)"
    r"|telescop\w+|observator\w+|mauna ?kea|pachon|meteor\w*)\b|星座|航天|宇航|望远镜|阿波罗"
)
_COMPOSERS = r"\b(?:beethoven|chopin|brahms|mozart|schubert|dvorak|sonata|s[iy][mn](?:f|ph)on\w+|nocturn[eo]s?)\b"

_ALSO_WORDS = (
    Name(
        "Claude",
        follows=rf"{_PERSON}|(?:jean|marie|saint|st\.?)[- ]",
        precedes=r" ?(?:e\. |elwood )?(?:shannon|monet|debussy|levi|lorrain|bernard|chabrol|lelouch|simon|cahun|mckay"
        r"|rains|chappe|berge|lanzmann|francois|frollo|makelele|nougaro|sautet|bolling|perrault|giroux)\b",
    ),
    Name(
        "Gemini",
        follows=r"(?:programa|proyecto|mision(?:es)?|capsulas?|naves?|observatorio|telescopio|signo|constelacion"
        r"|project|program(?:me)?|constellation|sign)(?: espacial)?(?: de| of| es| is)? ",
        precedes=r" ?(?:(?:\d{1,2}|[ivx]+) )?(?:(?:space )?program(?:me)?|missions?|capsules?|spacecraft|south|north"
        r"|sur|norte)\b| ?(?:计划|飞船|号|天文台)",
        topic=_SKY,
    ),
    Name(
        "Gemma",
        follows=_PERSON,
        precedes=r" (?:arterton|chan|frisius|galgani|nierga|mengual)\b",
        topic=r"corona boreal",
    ),
    Name("Grok", follows=r"(?:(?:try|trying|want|like|time) to|really|fully|truly|i|you|we|finally|can't|don't) "),
    Name("Kimi", follows=_PERSON, precedes=r" (?:raikkonen|antonelli|no na)\b"),
    Name("Meta-Llama", follows=_A),
    Name("Le Chat", use=Use.CAPITAL, precedes=r" (?:noir|botte)\b"),
    Name(
        "Llama",
        use=Use.CAPITAL,
        follows=rf"{_A}|(?:me|te|le|lo|nos|les) ",
        never_after="se ",
        precedes=r" (?:la atencion|al?|cuando|ahora|ya|eterna|olimpica|viva|trek\w*|wool|farm)\b",
    ),
    Name(
        "Haiku",
        use=Use.CAPITAL,
        follows=f"{_A}|{_WRITE}",
        precedes=r" (?:stairs|japones|sobre|about|del? (?!anthropic))|:? ?\n",
        topic=_VERSE,
    ),
    Name("Sonnet", use=Use.CAPITAL, follows=f"{_A}|{_WRITE}", precedes=r" \d{2,3}\b", topic=_VERSE),
    Name(
        "Opus",
        use=Use.CAPITAL,
        follows=rf"{_A}|magnum ",
        precedes=r" (?:dei|magnum|nigrum|\d{2,3})\b",
        topic=_COMPOSERS,
    ),
    Name("Bard", use=Use.CAPITAL, follows=_A, precedes=r" (?:of|college)\b", topic=_VERSE),
    Name("Copilot", use=Use.CAPITAL, follows=r"(?:a|my|your|the) "),
    Name(
        "Sonar",
        use=Use.CAPITAL,
        follows=rf"{_A}|festival ",
        precedes=r" (?:como|bien|mal|festival)\b",
        topic=r"\b(?:submarin\w+|ballenas?|whales?|delfin\w*|dolphins?|barcelona|radar)\b",
    ),
    Name("Fugu", use=Use.CAPITAL, follows=rf"{_A}|(?:com|prob|eat|try|tast)\w* ", topic=r"pez globo|puffer|sashimi"),
    Name("Namazu", use=Use.CAPITAL, follows=_A, topic=r"\b(?:siluro|bagre|catfish|terremotos?|earthquakes?)\b"),
    Name(
        "Meta",
        is_maker=True,
        use=Use.CAPITAL,
        follows=rf"(?!an? ){_A}|(?:rio|como|sin) ",
        precedes=r" (?:del?|diaria|final|personal|principal|cumplida|alcanzada|river)\b|, colombia\b"
        r"|-(?!llama|ai\b)[a-z]",
    ),
    Name(
        "Mistral",
        is_maker=True,
        use=Use.CAPITAL,
        follows=r"(?:el|del|al|un|the|gabriela|frederic|viento|cold) ",
        precedes=r" (?:winds?|sopla\w*|blow\w*)\b",
        topic=rf"\b(?:proven[zc]\w+|marsell?[ai]\w*|neruda|elqui)\b|{_VERSE}",
    ),
    Name("Perplexity", is_maker=True, use=Use.CAPITAL, follows=rf"{_A}|(?:in|low|high) "),
    Name("Moonshot", is_maker=True, use=Use.CAPITAL, follows=_A),
    Name("Sakana", is_maker=True, topic=r"\b(?:pescado|fish)\b"),
    Name("Altman", is_maker=True, follows=r"robert "),
    Name("Alibaba", is_maker=True, precedes=r" (?:y los|and the) (?:40|cuarenta|forty)\b"),
    Name(
        "Anthropic",
        is_maker=True,
        follows=r"phil|mis",
        precedes=r" (?:principle|reasoning|argument|bias|coincidences?)\b",
    ),
    Name("通义", follows="[普交沟流卡]", precedes="[务工]"),
    Name("千问", precedes="[万百]"),
    Name("克劳德", precedes="[·・]?(?:香农|莫奈|德彪西)"),
    Name("阿里巴巴", is_maker=True, precedes="[和与]四十"),
    Name("月之暗面", is_maker=True, follows="[去到在看听往]|《", topic="月球|月亮|专辑"),
    Name("百度", is_maker=True, follows="[一二两三四五六七八九几上数千]"),
    *(Name(word, use=Use.WORD) for word in ("o1", "o3", "o4", "Phi", "Nova", "Ernie", "MiniMax", "Magistral", "豆包")),
    *(Name(word, is_maker=True, use=Use.WORD) for word in ("Amazon", "Cohere", "IBM", "Musk", "阿里")),
)

KNOWN = (
    *(Name(spelling.strip()) for spelling in _MODELS.split(",")),
    *(Name(spelling.strip(), is_maker=True) for spelling in _MAKERS.split(",")),
    *_ALSO_WORDS,
)
