#include "image/cicp.h"

#include "image/primaries.h"

#include <string.h>

enum { BT709 = 1, UNSPECIFIED = 2, BT2020 = 9 };

static AgStatus refuse(const AgDecoding *decoding, const char *what, int code) {
    return AG_FAIL(decoding->error, AG_ERROR_UNSUPPORTED,
                   "'%s' has the %s that H.273 numbers %d, which Afterglow does not read",
                   decoding->path, what, code);
}

/* Television's curves are taken for sRGB's, as they are in video. */
static bool set_transfer(AgColorTags *color, int code) {
    static const struct {
        AgTransfer transfer;
        double gamma;
    } curves[] = {
        [4] = {.gamma = 2.2},    [5] = {.gamma = 2.8},        [8] = {AG_TRANSFER_LINEAR},
        [16] = {AG_TRANSFER_PQ}, [17] = {AG_TRANSFER_CINEMA}, [18] = {AG_TRANSFER_HLG},
    };
    bool logarithmic = code == 9 || code == 10;
    if (code > 18 || logarithmic)
        return false;
    color->transfer = curves[code].transfer;
    color->gamma = curves[code].gamma;
    return true;
}

AgStatus ag_set_cicp(AgDecoding *decoding, int primaries, int transfer) {
    AgColorTags *color = &decoding->color;
    if (decoding->use != AG_USE_COLOR || (primaries == UNSPECIFIED && transfer == UNSPECIFIED))
        return AG_OK;
    if (!set_transfer(color, transfer))
        return refuse(decoding, "transfer curve", transfer);
    if (primaries == UNSPECIFIED || primaries == 0)
        primaries = color->transfer >= AG_TRANSFER_PQ ? BT2020 : BT709;
    const double *chromaticities = ag_cicp_primaries(primaries);
    if (!chromaticities)
        return refuse(decoding, "primaries", primaries);
    memcpy(color->chromaticities, chromaticities, sizeof color->chromaticities);
    return AG_OK;
}

AgStatus ag_cicp_matrix(AgColorMatrix *matrix, const AgDecoding *decoding, int code,
                        int primaries) {
    enum { IDENTITY = 0, FCC = 4, BT601 = 6, SMPTE240 = 7, YCGCO = 8, BY_PRIMARIES = 12 };
    if (code == BY_PRIMARIES && (primaries == BT709 || primaries == BT2020))
        code = primaries;
    switch (code) {
    case IDENTITY:
        *matrix = (AgColorMatrix){AG_MATRIX_NONE};
        return AG_OK;
    case BT709:
        *matrix = ag_bt709;
        return AG_OK;
    case UNSPECIFIED:
    case BT601 - 1:
    case BT601:
        *matrix = ag_bt601;
        return AG_OK;
    case FCC:
        *matrix = (AgColorMatrix){AG_MATRIX_YCBCR, 0.3f, 0.11f};
        return AG_OK;
    case SMPTE240:
        *matrix = (AgColorMatrix){AG_MATRIX_YCBCR, 0.212f, 0.087f};
        return AG_OK;
    case YCGCO:
        *matrix = (AgColorMatrix){AG_MATRIX_YCGCO};
        return AG_OK;
    case BT2020:
        *matrix = (AgColorMatrix){AG_MATRIX_YCBCR, 0.2627f, 0.0593f};
        return AG_OK;
    default:
        return refuse(decoding, "colour matrix", code);
    }
}
