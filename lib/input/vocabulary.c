#include "huger/input/vocabulary.h"

#include "huger/base/choice.h"
#include "huger/base/unicode.h"

#include <sys/param.h>
#include <utf8proc.h>

enum { LONGEST_WORD = 40, SLOTS = 2048, CHARACTER_BYTES = 3, LONGEST_UNSPACED_WORD = 4 * CHARACTER_BYTES };

static const struct {
    Senses senses;
    const char *words;
} VOCABULARY[] = {
    {SENSE_FROM, "from off frompeg von vom aus de del desde du depuis da dal dalla van från fra z ze с со из "
                 "от від з із dari từ din από من از 从 從 由"},
    {SENSE_TO, "to onto into topeg rightarrow nach auf zu zum vers sur à hacia hasta al para naar till til "
               "na на в ke sang đến στο إلى به 到 至"},
    {SENSE_VIA, "via using through with über mit usando utilizando avec przez через 借助 通过 经过 経由"},
    {SENSE_FROM_AFTER,
     "sta stä lta ltä dan den tan ten ból ből ról ről से çubuğundan kulesinden から より 에서 부터"},
    {SENSE_TO_AFTER, "hen han lle ya ye पर çubuğuna kulesine へ に 로"},
    {SENSE_BETWEEN, "between entre zwischen tra между tussen mellan"},
    {SENSE_SOURCE, "source src origin start initial begin origen origem origine inicio inicial départ "
                   "sorgente partenza quelle anfang bron källa źródło исходный начальный источник asal "
                   "sumber kaynak nguồn 起始 起点 源 시작 출발"},
    {SENSE_HELPER,
     "helper help aux auxiliary auxillary auxilary spare temp temporary tmp buffer intermediate auxiliar "
     "auxiliaire ausiliario intermédiaire intermedio appoggio hilf hilfe ablage hulp hjälp pomocniczy "
     "вспомогательный промежуточный bantu bantuan yardımcı 辅助 輔助 中转 作業 보조"},
    {SENSE_TARGET, "target dest dst destination goal end finish destino destinazione arrivée arrivo ziel "
                   "doel mål cel целевой конечный цель tujuan hedef đích 目标 目標 目的 终点 목적 도착"},
    {SENSE_PLACE, "left middle centre center mid right other first second third one two "
                  "three final 左 中 右 甲 乙 丙"},
    {SENSE_PEG, "peg rod pole tower post stack pin needle pillar column stick spindle pile torre tour turm "
                "stab pino poste haste varilla piolo tige tiang cột стержня стержень"},
    {SENSE_DISK, "disk disc ring plate piece slice block size disco disque scheibe schijf skiva skive krążek "
                 "dysk levy диск кольцо cakram piringan đĩa anneau anillo anel diski korong kotouč 盘 盤 "
                 "원반 원판 디스크 ディスク"},
    {SENSE_DISKS, "disks discs rings plates pieces blocks pairs discos disques scheiben dischi schijven "
                  "skivor krążków krążki дисков диска колец anneaux levyä 个 個 枚 개"},
    {SENSE_RANK,
     "small smallest tiny medium large largest big biggest one two three four five six seven eight"},
    {SENSE_SIZE, "n size height"},
    {SENSE_STEP, "step turn iteration paso passo schritt étape etape krok шаг ход langkah bước adım stap "
                 "steg zug 第 手順 ステップ 단계"},
    {SENSE_MOVE, "move moved moving moves"},
    {SENSE_MOVES, "moves steps movements operations transfers cost length movimientos movimentos pasos "
                  "passos züge zügen schritte schritten bewegungen coups mouvements déplacements étapes "
                  "mosse passi spostamenti ruchów ruchy kroków tahů ходов хода шагов перемещений ходів "
                  "zetten stappen drag siirtoa hamle langkah bước mutări lépés 次 步 回 手 횟수 회 번"},
    {SENSE_TOTAL, "total count counter sum totale gesamt insgesamt всего итого toplam jumlah"},
    {SENSE_SHORTEST, "minimum minimal min optimal optimum fewest least shortest expected theoretical mínimo "
                     "minimo минимальное 最少 最小 至少 최소"},
    {SENSE_OTHER,
     "depth level thread pid time t ms us ns sec secs seconds milliseconds microseconds "
     "nanoseconds elapsed runtime duration tiempo tempo temps zeit tijd tid aika czas waktu süre время per "
     "calls llamadas chamadas chiamate appels aufrufe вызовов bytes memory "
     "inferences code status score choice option version seed id remaining pegs rods 秒 时间 시간 호출"},
    {SENSE_NARRATION, "solve solving solved solution solves goal task problem subproblem subgoal call "
                      "calling called recursion recursive recursively recursing entering leaving returning "
                      "all every each whole entire hanoi"},
    {SENSE_DOUBT, "not cannot can illegal invalid error if would should could never skip skipped undo"},
    {SENSE_IS, "is are sits lies rests remains stays has holds contains ist est está"},
    {SENSE_ON, "on"},
    {SENSE_EMPTY, "empty nothing none nil null leer vide vacío vacía vazio пусто"},
    {SENSE_UNSET, "none null nil undefined nan n d"},
    {SENSE_PROMPT, "enter input please how choose select ingrese introduce digite entrez введите masukkan "
                   "nhập podaj 输入 輸入"},
    {SENSE_FILLER, "the no number nr id"},
    {SENSE_REFUSAL, "not cannot never illegal invalid unable failed impossible refused rejected nicht"},
    {SENSE_OR, "or oder ou или"},
};

static const char WORDS_BESIDE_MOVES[] = "made taken needed required used performed done executed completed "
                                         "complete finished necessary possible final "
                                         "took takes was were be been of in for it this that we you exactly "
                                         "only just successfully puzzle game towers "
                                         "num der anzahl número numero nombre количество";

static const char *const WORDS_OF_THE_PAST[] = {"was",        "previously", "formerly", "earlier",
                                                "originally", "before",     NULL};

static const char *const WORDS_FOR_TOWER[] = {"tower", "stack", NULL};

/* From the smallest. The words of one row mean the same. */
static const char *const SIZES[] = {"tiny smallest",
                                    "smaller small",
                                    "medium middle",
                                    "large big larger bigger",
                                    "largest biggest",
                                    "one",
                                    "two",
                                    "three",
                                    "four",
                                    "five",
                                    "six",
                                    "seven",
                                    "eight"};

const char *const SIDE_NAMES[SIDE_NONE] = {"left", "middle", "right"};
static const char *const OTHER_WORDS_FOR_MIDDLE[] = {"centre", "center", "mid", NULL};

/* The initials of words such as "origin", "goal" and "helper". X is for "aux". */
static const char SOURCE_INITIALS[] = "sof";
static const char TARGET_INITIALS[] = "degt";
static const char HELPER_INITIALS[] = "tahibmvux";

const WordTrio PEG_TRIOS[] = {
    {{"l", "m", "r"}},         {{"l", "c", "r"}},    {{"i", "ii", "iii"}}, {{"first", "second", "third"}},
    {{"one", "two", "three"}}, {{"左", "中", "右"}}, {{"甲", "乙", "丙"}}, {{NULL}}};

static const char *const SIGNS_OF_CRASH[] = {"Segmentation fault",  "RecursionError", "StackOverflow",
                                             "stack overflow",      "stack-overflow", "call stack size",
                                             "stack level too deep"};

static bool is_in_list(Span word, const char *list) {
    for (Span rest = span_of(list); rest.size > 0;) {
        if (span_alike(span_cut(&rest, ' '), word)) {
            return true;
        }
    }
    return false;
}

bool word_goes_with_moves(Span word) {
    return is_in_list(word, WORDS_BESIDE_MOVES);
}

bool word_tells_of_the_past(Span word) {
    return choice_find(word, WORDS_OF_THE_PAST) >= 0;
}

bool word_is_tower(Span word) {
    return choice_find(word, WORDS_FOR_TOWER) >= 0;
}

int word_size(Span word) {
    for (size_t size = 0; size < LENGTH_OF(SIZES); size++) {
        if (is_in_list(word, SIZES[size])) {
            return (int)size;
        }
    }
    return -1;
}

Side word_side(Span word) {
    for (Side side = SIDE_LEFT; side < SIDE_NONE; side++) {
        if (span_is(word, SIDE_NAMES[side])) {
            return side;
        }
    }
    return choice_find(word, OTHER_WORDS_FOR_MIDDLE) >= 0 ? SIDE_MIDDLE : SIDE_NONE;
}

Senses initial_senses(char letter) {
    const char small = to_lower(letter);
    Senses senses = 0;
    senses |= is_one_of(small, SOURCE_INITIALS) ? SENSE_SOURCE : 0;
    senses |= is_one_of(small, TARGET_INITIALS) ? SENSE_TARGET : 0;
    senses |= is_one_of(small, HELPER_INITIALS) ? SENSE_HELPER : 0;
    return senses;
}

bool text_tells_of_crash(Span text) {
    for (size_t i = 0; i < LENGTH_OF(SIGNS_OF_CRASH); i++) {
        if (memmem(text.data, text.size, SIGNS_OF_CRASH[i], strlen(SIGNS_OF_CRASH[i])) != NULL) {
            return true;
        }
    }
    return false;
}

typedef struct {
    Span word;
    Senses senses;
} KnownWord;

static KnownWord words[SLOTS];

bool is_unspaced_script(Span word) {
    return word.size > 0 && (uint8_t)word.data[0] >= 0xe3 && unicode_take(&word) != NOT_UTF8;
}

static KnownWord *slot_of(Span word) {
    size_t at = span_hash(0, word) % SLOTS;
    while (words[at].word.size > 0 && !span_equal(words[at].word, word)) {
        at = (at + 1) % SLOTS;
    }
    return &words[at];
}

__attribute__((constructor)) static void index_words(void) {
    for (size_t i = 0; i < LENGTH_OF(VOCABULARY); i++) {
        for (Span rest = span_of(VOCABULARY[i].words); rest.size > 0;) {
            const Span word = span_cut(&rest, ' ');
            KnownWord *known = slot_of(word);
            *known = (KnownWord){word, known->senses | VOCABULARY[i].senses};
        }
    }
}

Senses word_senses(Span word) {
    if (is_unspaced_script(word)) {
        Senses senses = 0;
        for (; word.size > 0; word = span_after(word, CHARACTER_BYTES)) {
            for (size_t size = CHARACTER_BYTES; size <= MIN(word.size, LONGEST_UNSPACED_WORD);
                 size += CHARACTER_BYTES) {
                senses |= slot_of(span_head(word, size))->senses;
            }
        }
        return senses;
    }
    char lower[LONGEST_WORD + 4];
    size_t size = 0;
    while (word.size > 0 && size < LONGEST_WORD) {
        const char byte = word.data[0];
        if ((uint8_t)byte < 0x80) {
            lower[size++] = to_lower(byte);
            word = span_after(word, 1);
            continue;
        }
        const int32_t code = unicode_take(&word);
        size += (size_t)utf8proc_encode_char(utf8proc_tolower(code == NOT_UTF8 ? (uint8_t)byte : code),
                                             (utf8proc_uint8_t *)lower + size);
    }
    return slot_of((Span){lower, size})->senses;
}
