"""Closed lists of Greek words. All are folded: lower case, no accents, no final sigma."""

from .spelling import fold


def _folded(words: str) -> frozenset[str]:
    return frozenset(map(fold, words.split()))


def _inflected(stems: str, endings: str) -> str:
    return " ".join(stem + ending for stem in stems.split() for ending in endings.split()) + " "


_ADJECTIVE = "ος ου ο ον οι ων ους η ης ην ες α ας"

# These keep their full stop wherever they stand. So do single letters and words with no vowel.
ABBREVIATIONS = _folded("""
    al co corp dr etc inc jr ltd mr mrs ms prof sr st vol vs αγ αγγλ αθ αλεξ αναπλ αναστ αντιστρ απ
    αποφ απρ αρ αρθ αρθρ αριθ αριθμ αρχ αυγ βασ βλ γαλλ γεν γενν γερμ γεωργ γραμμ γρηγ δεκ δευτ δηλ
    δημ διδα διευθ δισ δολ δρ δρχ εδ εδαφ εικ εισαγ εκ εκατ εκατομ εκατομμ εκδ ελευθ ελλ εμμ επ επιμ
    ευαγγ ευστ εφημ θεοδ ιαν ιδ ιουλ ιουν ιταλ ιω καθ καθηγ κεκ κεφ κλπ κοκ κτλ κυρ κωνστ λατ λεωφ
    μιχ μτφρ νικ νοε νοεμ οδ οικ οκτ ορθ πανεπ παρ παραγ παραγρ πεμ περ περιπτ πιν πλ πρβλ προεδρ
    πρωτ σαβ σελ σεπ σεπτ σημ σπυρ στεφ στοιχ στρ συγγρ τακτ τετ τευχ τηλ τρισεκ υπ υποπαρ υποπερ
    υποσ υπουργ φεβ φεβρ χιλ χλμ
""")
# These are words or names too: they keep the stop only when the sentence plainly goes on.
DOUBTFUL_ABBREVIATIONS = _folded("αι αν αα αε βα κα κο κος κου λεπ μαρ μαρτ συν τομ τρις ωρ no")
# Whole words too when written just so: the yen, a PIN, τετ α τετ.
LOANWORDS_LIKE_ABBREVIATIONS = frozenset(["γεν", "πιν", "τετ"])
# Whole words that end as only an abbreviation of a Greek word would.
LOANWORDS = _folded("""
    αλκοόλ ασανσέρ γκαράζ γκολ γκολφ γκρουπ θρίλερ ίνσταγκραμ ίντερνετ καλοριφέρ
    καμουφλάζ κέικ κέτσαπ κλαμπ κλικ κλιπ κολάζ κομπιούτερ κοκτέιλ κονιάκ κούριερ κόρνερ
    λάικ λάιβ λάπτοπ λικέρ λινκ μακιγιάζ μάρκετ μάρκετινγκ μασάζ μέιλ μπαρ μπάσκετ μπεζ μπλοκ
    μπλογκ μπάτζετ μπέργκερ μοντάζ ντεκόρ οκ πάνελ παζλ πάρκινγκ πάσγουορντ πικνικ
    ποπ πουλόβερ ραντάρ ρεκόρ ρεπορτάζ ροζ ροκ ρομπότ ρούτερ σέρβερ σετ σίριαλ σκορ σνακ σοκ
    σόπινγκ σούπερ σουπερμάρκετ σπορ σταρ στικ στιλ στοπ στυλ τάμπλετ τεστ τζαζ τοστ τουρ τρακ
    τρακτέρ τρικ τσατ τσεκ φέισμπουκ φεστιβάλ φιλμ φλερτ χάκερ χιούμορ χιτ
""")
# Names that only their accent tells from an abbreviation.
NOT_ABBREVIATIONS = frozenset(["άλεξ", "ίαν"])
# Abbreviations that lead up to something, and so end no sentence.
LEADING_ABBREVIATIONS = _folded("""
    αγ. αρ. αρθ. αρθρ. αριθ. αριθμ. βλ. δηλ. δρ. εδ. εδαφ. εικ. εκδ. επιμ. καθ. καθηγ. κεφ. κα. κος.
    κου. κ.κ. λ.χ. λεωφ. μτφρ. οδ. οικ. παρ. παραγρ. περ. περιπτ. πρβλ. πρωτ. πχ. σημ. σ.σ. τηλ.
    τομ. αναπλ. γεν. σελ. υπουργ. υπ. υποπαρ. υποπερ. dr. mr. mrs. ms. prof. st. vs.
""")
# Before a name these are titles or first names.
TITLES = _folded("κα κος κου κων αντ παν")

# Words that lose their last vowel: απ' το, δώσ' μου.
ELIDED = _folded("""
    απ αφ αντ ανθ γι δι επ εφ θ κ κι καθ κατ μ μεθ μετ ν π παρ σ στ τ υπ υφ αλλ ουτ μητ ολ ειν εισ
    ειμ εχ τιποτ μεσ ασ δωσ φερ παρ κοψ κοφ καν βαλ βγαλ ακουσ
""")
# What is left of words that lose their first vowel: το 'χω, θα 'ναι.
CLIPPED = _folded(
    _inflected("χ ρθ ρχ", "ω εις ει ουμε ετε ουν ουνε α ες ε αμε ατε αν ανε ομαι εσαι εται")
    + _inflected("π λεγ θελ ξερ καν δωσ βαλ γιν φερ φαγ χασ πρεπ δ", "α ες ε αμε ατε αν ανε")
    + "ναι μαι σαι μαστε στε σαστε μουν μουνα σουν σουνα ταν τανε ν γω συ δω κει μενα σενα νταξει"
)
# Words after which the next one may lose its first vowel.
CLIPPING = _folded("θα να το τα μου σου του που")

NUMERALS = _folded(
    """
    μηδεν ενας ενα εναν ενος μια μιας μιαν δυο τρεις τρια τριων τεσσερις τεσσερεις τεσσερα τεσσαρων
    πεντε εξι επτα εφτα οκτω οχτω εννεα εννια δεκα εντεκα ενδεκα δωδεκα εικοσι τριαντα σαραντα
    πενηντα εξηντα εβδομηντα ογδοντα ενενηντα εκατο εκατον χιλιαδα χιλιαδας χιλιαδες χιλιαδων
    εναμισι εναμισης μιαμιση δυομισι τρεισημισι τριαμισι τεσσερισημισι τεσσεραμισι πεντεμισι
    εξιμισι εξημισι επταμισι εφταμισι οκτωμισι οχτωμισι εννιαμισι δεκαμισι εντεκαμισι δωδεκαμισι
    δεκαξι εκατ. εκατομ. δισ. τρισ. χιλ. δισ
    """
    + _inflected(
        "δεκα εικοσι",
        "ενα ενας μια δυο τρεις τρια τριων τεσσερις τεσσερα τεσσαρων πεντε εξι επτα εφτα οκτω οχτω"
        " εννεα εννια",
    )
    + _inflected(
        "διακοσι τριακοσι τρακοσι τετρακοσι πεντακοσι εξακοσι επτακοσι εφτακοσι οκτακοσι οχτακοσι"
        " εννιακοσι εννεακοσι χιλι",
        "οι ες α ων ους",
    )
    + _inflected("εκατομμυρι δισεκατομμυρι τρισεκατομμυρι", "ο ου α ων")
    + _inflected("δεκαδ εκατονταδ", "α ας ες ων")
    + _inflected(
        "μισ πρωτ δευτερ τριτ τεταρτ πεμπτ εκτ εβδομ ογδο ενατ δεκατ ενδεκατ εντεκατ δωδεκατ εικοστ"
        " τριακοστ τεσσαρακοστ πεντηκοστ εξηκοστ εβδομηκοστ ογδοηκοστ ενενηκοστ εκατοστ χιλιοστ",
        _ADJECTIVE,
    )
) - _folded("δευτέρα δευτέρας πρώτον μισούς εβδομάς")
# Spelt like a numeral once the accent is gone, but for which they are other words.
NOT_NUMERALS = frozenset(
    ["Τρίτη", "Τρίτης", "Τετάρτη", "Τετάρτης", "Πέμπτη", "Πέμπτης", "μισών"]
    + [spell(word) for word in ("εκτός", "εκτος") for spell in (str, str.title, str.upper)]
)
# A pattern for the letters that number kings and the items of lists: β, ιγ, στ, αα, iv.
LETTER_NUMERAL = "[ικλ]?(?:[αβγδεζηθ]|στ)|[ικλ]|αα|ββ|γγ|δδ|εε|[ivx]{1,4}"
ORDINAL_ENDINGS = _folded(_ADJECTIVE)

# spaCy's list of stop words lacks these.
MORE_STOP_WORDS = _folded("""
    ο η το οι τα του της των τον την τη τους τις στο στον στη στην στα στους στις στου στης στων σε
    με για από και κι να θα δεν δε μη μην ό,τι μου σου μας σας σύμφωνα
""")
# No sentence ends with one of these.
DANGLING = _folded("""
    ο η το οι τα των τον την τη τις στο στον στη στην στα στους στις στου στης στων σε με για από
    προς κατά και κι να θα δεν ότι που ως αλλά ένας ενός μιας κ.
""")
# Nouns that a title may follow, with its capital article: η εφημερίδα Το Βήμα.
BEFORE_TITLES = _folded("""
    βιβλίο βιβλίου εφημερίδα εφημερίδας περιοδικό περιοδικού ταινία ταινίας έργο έργου ποίημα
    ποιήματος τραγούδι τραγουδιού μυθιστόρημα μυθιστορήματος διήγημα αφήγημα συλλογή συλλογής σειρά
    σειράς εκπομπή εκπομπής παράσταση παράστασης άλμπουμ δίσκο όπερα πίνακα τίτλο
""")
