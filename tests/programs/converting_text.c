/* MQGMO_CONVERT of MQSTR, and MQXCNVC. */
#include "conversion.h"

/* Converts from UTF-8 and back. */
#define IS_SPELLED(utf8, ccsid, encoding, spelled)                                             \
    do {                                                                                       \
        put_text(1208, BYTES(utf8));                                                           \
        OK(convert(ccsid, encoding));                                                          \
        RETURNED(spelled, ccsid, encoding);                                                    \
        put_back();                                                                            \
        OK(convert(MQCCSI_Q_MGR, LITTLE));                                                     \
        RETURNED(utf8, 1208, LITTLE);                                                          \
    } while (0)

CASE(text_goes_to_each_kind_of_code_page_and_back) {
    start();
    IS_SPELLED("ação", 819, LITTLE, "a\xE7\xE3o");
    IS_SPELLED("€5", 923, LITTLE, "\xA4" "5");
    IS_SPELLED("€5", 1252, LITTLE, "\x80" "5");
    IS_SPELLED("Мир", 1251, LITTLE, "\xCC\xE8\xF0");
    IS_SPELLED("[a]", 37, MQENC_S390, "\xBA\x81\xBB");
    IS_SPELLED("[a]", 500, MQENC_S390, "\x4A\x81\x5A");
    IS_SPELLED("[a]", 1047, MQENC_S390, "\xAD\x81\xBD");
    IS_SPELLED("Äß", 273, BIG, "\x4A\xA1");
    IS_SPELLED("ção já", 275, BIG, "\x6A\x79\x96\x40\x91\x45");
    IS_SPELLED("€", 1140, BIG, "\x9F");
    IS_SPELLED("a€😀", 1200, BIG, "\0a\x20\xAC\xD8\x3D\xDE\0");
    IS_SPELLED("a€😀", 1200, LITTLE, "a\0\xAC\x20\x3D\xD8\0\xDE");
    IS_SPELLED("日本", 943, LITTLE, "\x93\xFA\x96\x7B");
    IS_SPELLED("日本", 954, LITTLE, "\xC6\xFC\xCB\xDC");
    IS_SPELLED("A日本", 939, BIG, "\xC1\x0E\x45\x62\x45\x66\x0F");
    IS_SPELLED("中文", 1386, LITTLE, "\xD6\xD0\xCE\xC4");
    IS_SPELLED("中文", 950, LITTLE, "\xA4\xA4\xA4\xE5");
    IS_SPELLED("한글", 970, LITTLE, "\xC7\xD1\xB1\xDB");

    put_written(MQFMT_STRING, 1200, BIG, BYTES("\0a"));
    OK(convert(1200, LITTLE));
    RETURNED("a\0", 1200, LITTLE);
}

CASE(both_of_ebcdics_line_ends_are_line_feeds_outside_ebcdic) {
    start();
    const MQLONG sources[] = {37, 1047, 939}, targets[] = {1208, 819, 1252};
    for (int i = 0; i < COUNT(sources) * COUNT(targets); i++) {
        put_text(sources[i / 3], BYTES("\xC1\x15\x25"));
        OK(convert(targets[i % 3], LITTLE));
        RETURNED("A\n\n", targets[i % 3], LITTLE);
    }
    put_text(37, BYTES("\xC1\x15\x25"));
    OK(convert(500, LITTLE));
    RETURNED("\xC1\x15\x25", 500, LITTLE);
}

CASE(nothing_to_convert_gives_no_warning_whatever_the_format) {
    start();
    put_written("PRIVATE ", 4242, BIG, BYTES("same"));
    OK(convert(4242, BIG));
    RETURNED("same", 4242, BIG);
    put_written(MQFMT_NONE, 500, BIG, BYTES(""));
    OK(convert(1208, LITTLE));
    RETURNED("", 500, BIG);
    put_written(MQFMT_NONE, 500, BIG, BYTES("data"));
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, convert_within(0, MQGMO_ACCEPT_TRUNCATED_MSG, 1208, LITTLE));
    DESCRIBES(got, 500, BIG);
}

#define COMES_AS_IT_IS(reason, format, ccsid, encoding, data, wanted_ccsid, wanted_encoding)   \
    do {                                                                                       \
        put_written(format, ccsid, encoding, BYTES(data));                                     \
        WARNS(reason, convert(wanted_ccsid, wanted_encoding));                                 \
        RETURNED(data, ccsid, encoding);                                                       \
        IS_EMPTY();                                                                            \
    } while (0)

CASE(what_cannot_be_converted_is_consumed_unconverted_with_its_own_warning) {
    start();
    COMES_AS_IT_IS(2110, MQFMT_NONE, 500, LITTLE, "data", 1208, LITTLE);
    COMES_AS_IT_IS(2110, "PRIVATE ", 1208, BIG, "data", 1208, LITTLE);
    COMES_AS_IT_IS(2111, MQFMT_STRING, 4242, LITTLE, "data", 1208, LITTLE);
    COMES_AS_IT_IS(2112, MQFMT_STRING, 1200, 0x110, "data", 1208, LITTLE);
    COMES_AS_IT_IS(2113, MQFMT_STRING, 1200, 0x191, "data", 1208, LITTLE);
    COMES_AS_IT_IS(2114, MQFMT_STRING, 1200, 0x911, "data", 1208, LITTLE);
    COMES_AS_IT_IS(2115, MQFMT_STRING, 1208, LITTLE, "data", 4242, LITTLE);
    COMES_AS_IT_IS(2116, MQFMT_STRING, 1208, LITTLE, "data", 1200, 0x110);
    COMES_AS_IT_IS(2117, MQFMT_STRING, 1208, LITTLE, "data", 1200, 0x191);
    COMES_AS_IT_IS(2118, MQFMT_STRING, 1208, LITTLE, "data", 1200, 0x911);
    COMES_AS_IT_IS(2119, MQFMT_STRING, 1208, LITTLE, "not \xFF UTF-8", 819, LITTLE);
    COMES_AS_IT_IS(2150, MQFMT_STRING, 943, LITTLE, "\x93\xFA\x96", 1208, LITTLE);
    COMES_AS_IT_IS(2150, MQFMT_STRING, 1200, BIG, "\xD8\x3D\0a", 1208, LITTLE);
}

CASE(a_character_with_no_equivalent_is_never_lost) {
    start();
    COMES_AS_IT_IS(2119, MQFMT_STRING, 1208, LITTLE, "5 €", 819, LITTLE);
    COMES_AS_IT_IS(2119, MQFMT_STRING, 1140, LITTLE, "\xF5\x9F", 37, LITTLE);
    COMES_AS_IT_IS(2119, MQFMT_STRING, 1208, LITTLE, "😀", 943, LITTLE);
    COMES_AS_IT_IS(2119, MQFMT_STRING, 1208, LITTLE, "© 日本", 939, LITTLE);
    COMES_AS_IT_IS(2119, MQFMT_STRING, 1208, LITTLE, "tag \U000E0041", 939, LITTLE);
}

CASE(a_short_buffer_leaves_the_message_and_its_ccsid_for_an_unwary_retry) {
    start();
    put_text(500, BYTES(HELLO_IN_EBCDIC));
    WARNS(MQRC_TRUNCATED_MSG_FAILED, convert_within(2, 0, 1208, LITTLE));
    EQUAL(length, 5);
    HAS(buffer, "\xC8\xC5*");
    OK(convert(got.CodedCharSetId, got.Encoding));
    RETURNED(HELLO_IN_EBCDIC, 500, LITTLE);

    put_written(MQFMT_NONE, 500, LITTLE, BYTES("data"));
    WARNS(MQRC_TRUNCATED_MSG_FAILED, convert_within(2, 0, 1208, LITTLE));
    WARNS(MQRC_FORMAT_ERROR, convert_within(2, MQGMO_ACCEPT_TRUNCATED_MSG, 1208, LITTLE));
    IS_EMPTY();
}

CASE(text_that_outgrows_the_buffer_is_already_removed) {
    start();
    put_text(819, BYTES("a\xE7\xE3o"));
    WARNS(MQRC_CONVERTED_MSG_TOO_BIG, convert_within(5, 0, 1208, LITTLE));
    RETURNED("a\xE7\xE3o", 819, LITTLE);
    IS_EMPTY();
    put_text(819, BYTES("a\xE7\xE3o"));
    OK(convert_within(6, 0, 1208, LITTLE));
    RETURNED("ação", 1208, LITTLE);
}

CASE(accepted_truncation_converts_whole_characters_and_keeps_the_unconverted_length) {
    start();
    put_text(819, BYTES("a\xE7\xE3"));
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, convert_within(4, MQGMO_ACCEPT_TRUNCATED_MSG, 1208, LITTLE));
    EQUAL(length, 3);
    HAS(buffer, "aç\0*");
    DESCRIBES(got, 1208, LITTLE);

    MQGMO gmo = default_gmo;
    gmo.Version = MQGMO_VERSION_3, gmo.Options = MQGMO_CONVERT | MQGMO_ACCEPT_TRUNCATED_MSG;
    got = MD_WITH(CodedCharSetId, 819);
    put_text(1208, BYTES("ação"));
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, MQGET(hconn, queue, &got, &gmo, 4, buffer, &length, &cc, &rc));
    EQUAL(length, 6);
    EQUAL(gmo.ReturnedLength, 2);
    HAS(buffer, "a\xE7\0\0*");
}

CASE(browsing_converts_a_copy_and_never_the_descriptors_own_text) {
    start();
    put_text(1208, BYTES("HELLO"));
    OK(convert_within(99, MQGMO_BROWSE_FIRST, 500, BIG));
    RETURNED(HELLO_IN_EBCDIC, 500, BIG);
    HOLDS(got.Format, "MQSTR");
    GETS(MQGMO_NONE, "HELLO");
}

static void translate(MQLONG options, MQLONG from, const char *source, MQLONG bytes, MQLONG to, MQLONG room) {
    memset(buffer, '*', sizeof buffer);
    MQXCNVC(hconn, options, from, bytes, (char *)source, to, room, buffer, &length, &cc, &rc);
}

#define GAVE(literal) (HAS(buffer, literal "*"), CHECK(length == sizeof literal - 1))

CASE(mqxcnvc_converts_fills_and_cuts) {
    start();
    OK(translate(MQDCC_NONE, 500, BYTES(HELLO_IN_EBCDIC), 1208, 9));
    GAVE("HELLO");
    OK(translate(MQDCC_FILL_TARGET_BUFFER, 1208, BYTES("HELLO"), 500, 7));
    GAVE(HELLO_IN_EBCDIC "\x40\x40");
    OK(translate(MQDCC_FILL_TARGET_BUFFER, 819, BYTES("\xE7\xE3  \0x"), 1208, 5));
    GAVE("çã ");
    OK(translate(MQDCC_FILL_TARGET_BUFFER | MQDCC_TARGET_ENC_NORMAL, 819, BYTES("a"), 1200, 4));
    GAVE("\0a\0 ");
    OK(translate(MQDCC_SOURCE_ENC_REVERSED, 1200, BYTES("a\0"), 819, 4));
    GAVE("a");
    WARNS(MQRC_CONVERTED_MSG_TOO_BIG, translate(MQDCC_NONE, 819, BYTES("\xE7\xE3"), 1208, 3));
    GAVE("ç");
    WARNS(MQRC_CONVERTED_MSG_TOO_BIG, translate(MQDCC_FILL_TARGET_BUFFER, 1208, BYTES("日本"), 939, 5));
    GAVE("\x0E\x45\x62\x0F");
    OK(translate(MQDCC_DEFAULT_CONVERSION, 1208, BYTES("5€"), 37, 9));
    GAVE("\xF5\x3F");

    strcpy(buffer, "HELLO*");
    OK(MQXCNVC(hconn, MQDCC_NONE, 819, 5, buffer, 37, 5, buffer, &length, &cc, &rc));
    GAVE(HELLO_IN_EBCDIC);
}

CASE(mqxcnvc_has_a_reason_for_each_bad_argument) {
    FAILS(MQRC_HCONN_ERROR, translate(MQDCC_NONE, 819, BYTES("a"), 37, 9));
    start();
    FAILS(MQRC_OPTIONS_ERROR, translate(8, 819, BYTES("a"), 37, 9));
    FAILS(MQRC_SOURCE_CCSID_ERROR, translate(MQDCC_NONE, 4242, BYTES("a"), 37, 9));
    FAILS(MQRC_TARGET_CCSID_ERROR, translate(MQDCC_NONE, 819, BYTES("a"), 4242, 9));
    FAILS(MQRC_SOURCE_INTEGER_ENC_ERROR, translate(MQDCC_NONE, 1200, BYTES("a\0"), 37, 9));
    FAILS(MQRC_TARGET_INTEGER_ENC_ERROR, translate(MQDCC_NONE, 819, BYTES("a"), 1200, 9));
    FAILS(MQRC_SOURCE_LENGTH_ERROR, translate(MQDCC_NONE, 819, "a", -1, 37, 9));
    FAILS(MQRC_SOURCE_LENGTH_ERROR, translate(MQDCC_SOURCE_ENC_NATIVE, 1200, BYTES("a"), 37, 9));
    FAILS(MQRC_TARGET_LENGTH_ERROR, translate(MQDCC_NONE, 819, BYTES("a"), 37, -1));
    FAILS(MQRC_TARGET_LENGTH_ERROR, translate(MQDCC_FILL_TARGET_BUFFER | MQDCC_TARGET_ENC_NATIVE, 819, BYTES("a"), 1200, 9));
    FAILS(MQRC_SOURCE_BUFFER_ERROR, translate(MQDCC_NONE, 819, NULL, 1, 37, 9));
    FAILS(MQRC_TARGET_BUFFER_ERROR, MQXCNVC(hconn, 0, 819, 1, buffer, 37, 1, NULL, &length, &cc, &rc));
    FAILS(MQRC_DATA_LENGTH_ERROR, MQXCNVC(hconn, 0, 819, 1, buffer, 37, 1, buffer, NULL, &cc, &rc));
    FAILS(MQRC_DBCS_ERROR, translate(MQDCC_NONE, 943, BYTES("\x93"), 1208, 9));
    FAILS(MQRC_NOT_CONVERTED, translate(MQDCC_NONE, 1208, BYTES("€"), 37, 9));
}
