#include "words.h"

#include "huger/unicode.h"
#include "tokens.h"

#include <utf8proc.h>

enum { LONGEST_WORD = 64 };

typedef struct {
    const char *words;     /* lower case, with a space on each side */
    const char *fragments; /* for scripts that put no spaces between words */
} Vocabulary;

static const Vocabulary VOCABULARIES[WORD_KINDS] = {
    [WORD_FROM] =
        {" from off source src origin frompeg von vom aus de del desde du depuis da dal dalla van från fra "
         "z ze с со из от від з із dari từ din από من از origen origem quelle ",
         "从 從 由"},
    [WORD_TO] =
        {" to onto into target dest dst destination topeg nach auf zu zum vers sur à hacia hasta al para "
         "naar till til na на в ke sang đến στο إلى به destino ziel ",
         "到 至"},
    [WORD_VIA] =
        {" via using through with aux auxiliary helper spare temp buffer intermediate über mit usando "
         "utilizando auxiliar avec przez через ",
         "借助 通过 经过 経由"},
    [WORD_FROM_AFTER] = {" sta stä lta ltä dan den tan ten ból ből ról ről से çubuğundan kulesinden ",
                         "から より 에서 부터"},
    [WORD_TO_AFTER] = {" hen han lle ya ye पर çubuğuna kulesine ", "へ に 로"},
    [WORD_DISK] =
        {" disk disc ring plate piece slice block size disco disque scheibe schijf skiva skive krążek dysk "
         "levy диск кольцо cakram piringan đĩa anneau anillo anel diski korong kotouč ",
         "盘 盤 원반 원판 디스크 ディスク"},
    [WORD_DISKS] =
        {" disks discs rings plates pieces blocks pairs discos disques scheiben dischi schijven skivor "
         "krążków krążki дисков диска колец anneaux ",
         "个 個 枚 개"},
    [WORD_PEG] =
        {" peg rod pole tower post stack pin needle pillar column stick spindle the torre tour turm stab "
         "pino poste haste varilla piolo tige tiang cột стержня стержень ",
         ""},
    [WORD_PEG_NAME] =
        {" left middle centre center mid right source src start origin begin from to via using aux "
         "auxiliary helper spare temp tmp buffer intermediate other dest dst destination target "
         "goal end finish first second third one two three ",
         "左 中 右 甲 乙 丙"},
    [WORD_STEP] =
        {" step turn iteration paso passo schritt étape etape krok шаг ход langkah bước adım stap steg zug ",
         "第 手順 ステップ 단계"},
    [WORD_DEPTH] = {" depth level thread pid time t of ", ""},
    [WORD_NARRATION] = {" solve solving goal task problem subproblem call calling called recursion recursive "
                        "recursing debug entering leaving returning all ",
                        ""},
    [WORD_MOVES] =
        {" moves steps movements operations transfers cost length movimientos movimentos pasos passos "
         "züge zügen schritte schritten bewegungen coups mouvements déplacements étapes mosse passi "
         "spostamenti ruchów ruchy kroków tahů ходов хода шагов перемещений ходів zetten stappen drag "
         "siirtoa hamle langkah bước mutări lépés ",
         "次 步 回 手 횟수 회 번"},
    [WORD_TOTAL] = {" total count counter sum totale gesamt insgesamt всего итого toplam jumlah ", ""},
    [WORD_SHORTEST] =
        {" minimum minimal min optimal optimum fewest least shortest expected theoretical mínimo "
         "minimo минимальное ",
         "最少 最小 至少 최소"},
    [WORD_MEASURE] =
        {" s ms us ns sec secs second seconds milliseconds microseconds nanoseconds time per calls "
         "bytes inferences ",
         "秒"},
    [WORD_EMPTY] = {" empty none nil null leer vide vacío vacía vazio пусто ", ""},
    [WORD_UNSET] = {" none null nil undefined nan n d ", ""},
    [WORD_PROMPT] = {" enter input please how ingrese introduce digite entrez введите masukkan nhập podaj ",
                     "输入 輸入"},
};

static bool has_fragment(Span word, const char *fragments) {
    Span rest = span_of(fragments);
    for (Span fragment; span_next_field(&rest, " ", &fragment);) {
        if (memmem(word.data, word.size, fragment.data, fragment.size) != NULL) {
            return true;
        }
    }
    return false;
}

bool word_is(Span word, WordKind kind) {
    if (word.size == 0 || is_digit(word.data[0])) {
        return false;
    }
    if ((uint8_t)word.data[0] >= FIRST_UNSPACED_SCRIPT_BYTE &&
        unicode_take(&(Span){word.data, word.size}) != NOT_UTF8) {
        return has_fragment(word, VOCABULARIES[kind].fragments);
    }
    char key[LONGEST_WORD + 8] = " ";
    size_t size = 1;
    while (word.size > 0) {
        const uint8_t byte = (uint8_t)word.data[0];
        int32_t code = unicode_take(&word);
        code = code == NOT_UTF8 ? byte : code; /* as in Latin-1 */
        if (code <= 0 || size > LONGEST_WORD) {
            return false;
        }
        size += (size_t)utf8proc_encode_char(utf8proc_tolower(code), (utf8proc_uint8_t *)key + size);
    }
    key[size] = ' ';
    return strstr(VOCABULARIES[kind].words, key) != NULL;
}

int arrow_direction(Span mark) {
    if (mark.size == 1) {
        return (mark.data[0] == '>') - (mark.data[0] == '<');
    }
    if (has_fragment(mark, "→ ⟶ ⇒ ⟹ ↦ ⇨ ⇾ ➔ ➜ ➝ ➞ ➡ ➤ ► ▶ » ＞")) {
        return 1;
    }
    return has_fragment(mark, "← ⟵ ⇐ ⟸ ↤ ⇦ ⬅ ◄ ◀ « ＜") ? -1 : 0;
}
