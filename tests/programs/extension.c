/* The MQMDE, which carries the fields of a version 2 MQMD for a program that has version 1. */
#include "items.h"

typedef struct {
    MQMDE header;
    char data[4];
} Extended;

static Extended extended(void) {
    Extended message = {{MQMDE_DEFAULT}, {'d', 'a', 't', 'a'}};
    SET(message.header.GroupId, "G");
    memcpy(message.header.Format, MQFMT_STRING, 8);
    message.header.MsgSeqNumber = 2, message.header.MsgFlags = IN_GROUP, message.header.CodedCharSetId = 819;
    return message;
}

static void put_extended(MQMD md, Extended message, MQLONG bytes) {
    sent = md;
    memcpy(sent.Format, MQFMT_MD_EXTENSION, 8);
    put_bytes(&sent, 0, &message, bytes);
}

CASE(a_version_one_getter_finds_the_group_fields_in_front_of_the_data) {
    Extended message, expected = extended();
    MQMD md = item("G", 2, 0, IN_GROUP), old = default_md;
    memcpy(md.Format, MQFMT_STRING, 8);
    md.CodedCharSetId = 819;
    start();
    OK(put_item(md, 0, "data"));
    memset(old.GroupId, '#', sizeof old - MQMD_LENGTH_1);
    for (MQLONG room = 0; room < sizeof message; room += 15) {
        memset(&message, '#', sizeof message);
        WARNS(MQRC_TRUNCATED_MSG_FAILED, get_bytes(old, 0, &message, room));
        EQUAL(length, 72 + 4);
        CHECK(memcmp(&message, &expected, room) == 0 && ((char *)&message)[room] == '#');
    }
    OK(get_bytes(old, 0, &message, sizeof message));
    CHECK(length == 72 + 4 && memcmp(&message, &expected, sizeof message) == 0);
    HOLDS(got.Format, "MQHMDE");
    CHECK(got.Version == MQMD_VERSION_1 && got.CodedCharSetId != 819 && got.Encoding == MQENC_NATIVE);
    CHECK(memcmp(got.GroupId, old.GroupId, sizeof old - MQMD_LENGTH_1) == 0);
    OK(put_item(flagged(0), 0, "plain"));
    GETS(0, "plain");
}

CASE(a_version_one_getter_has_one_extension_for_a_complete_message) {
    Extended message;
    start();
    OK(put_next(SEGMENT, 0, "da"));
    OK(put_next(LAST_SEGMENT, 0, "ta"));
    OK(get_bytes(default_md, COMPLETE, &message, sizeof message));
    CHECK(length == sizeof message && memcmp(message.data, "data", 4) == 0);
    EQUAL(message.header.MsgFlags, SEGMENT | LAST_SEGMENT);
}

CASE(a_leading_extension_is_absorbed_by_default_group_fields) {
    const MQMD descriptors[] = {default_md, flagged(0)};
    start();
    for (int i = 0; i < COUNT(descriptors); i++) {
        OK(put_extended(descriptors[i], extended(), sizeof(Extended)));
        HOLDS(sent.Format, "MQHMDE");
        OK(put_extended(sent, extended(), sizeof(Extended)));
        for (int copy = 0; copy < 2; copy++) {
            TAKES(0, "data");
            IS_AT(got, 2, 0);
            HOLDS(got.Format, "MQSTR");
            CHECK(got.GroupId[0] == 'G' && got.MsgFlags == IN_GROUP && got.CodedCharSetId == 819);
        }
    }
}

CASE(an_extension_that_cannot_be_absorbed_is_data) {
    const MQMD descriptors[] = {item("OWN", 1, 0, LAST_IN_GROUP), MD_WITH(CodedCharSetId, 500), MD_WITH(Encoding, 273)};
    Extended message = extended();
    start();
    for (int i = 0; i < COUNT(descriptors); i++) {
        OK(put_extended(descriptors[i], message, sizeof message));
        OK(take(0));
        CHECK(length == sizeof message && memcmp(text, &message, sizeof message) == 0);
        HOLDS(got.Format, "MQHMDE");
        IS_AT(got, 1, 0);
    }
}

CASE(a_malformed_extension_is_refused) {
    Extended bad[] = {extended(), extended(), extended()};
    bad[0].header.StrucId[0] = 'X', bad[1].header.Version = 1, bad[2].header.StrucLength = 76;
    start();
    for (int i = 0; i < COUNT(bad); i++) FAILS(MQRC_MDE_ERROR, put_extended(default_md, bad[i], sizeof bad[i]));
    FAILS(MQRC_MDE_ERROR, put_extended(default_md, extended(), 71));
    EQUAL(depth(), 0);
}

CASE(only_a_version_two_descriptor_has_its_headers_checked) {
    MQMD md = default_md;
    memcpy(md.Format, MQFMT_DEAD_LETTER_HEADER, 8);
    start();
    OK(put_as(md, 0, "no header"));
    md.Version = MQMD_VERSION_2;
    FAILS(MQRC_DLH_ERROR, put_as(md, 0, "no header"));
}
