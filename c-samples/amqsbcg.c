/* Browses a queue: prints each message's descriptor and bytes, and leaves it where it is.
 *
 *   amqsbcg QUEUE [QMGR]
 *
 * To build it, after `. setmqenv -s`:  cc -o amqsbcg amqsbcg.c -lmqm
 */
#include <ctype.h>

#include "sample.h"

enum { BYTES_PER_ROW = 16 };

static void print_hex(const char *label, const MQBYTE *bytes, size_t length)
{
    printf("  %sX'", label);
    for (size_t i = 0; i < length; i++)
        printf("%02X", bytes[i]);
    printf("'\n");
}

static void print_descriptor(const MQMD *md)
{
    printf("****Message descriptor****\n\n");
    printf("  StrucId  : '%.4s'  Version : %d\n", md->StrucId, md->Version);
    printf("  Report   : %d  MsgType : %d\n", md->Report, md->MsgType);
    printf("  Expiry   : %d  Feedback : %d\n", md->Expiry, md->Feedback);
    printf("  Encoding : %d  CodedCharSetId : %d\n", md->Encoding, md->CodedCharSetId);
    printf("  Format : '%.8s'\n", md->Format);
    printf("  Priority : %d  Persistence : %d\n", md->Priority, md->Persistence);
    print_hex("MsgId : ", md->MsgId, sizeof md->MsgId);
    print_hex("CorrelId : ", md->CorrelId, sizeof md->CorrelId);
    printf("  BackoutCount : %d\n", md->BackoutCount);
    printf("  ReplyToQ       : '%.48s'\n", md->ReplyToQ);
    printf("  ReplyToQMgr    : '%.48s'\n", md->ReplyToQMgr);
    printf("  ** Identity Context\n");
    printf("  UserIdentifier : '%.12s'\n", md->UserIdentifier);
    print_hex("AccountingToken : \n   ", md->AccountingToken, sizeof md->AccountingToken);
    printf("  ApplIdentityData : '%.32s'\n", md->ApplIdentityData);
    printf("  ** Origin Context\n");
    printf("  PutApplType    : '%d'\n", md->PutApplType);
    printf("  PutApplName    : '%.28s'\n", md->PutApplName);
    printf("  PutDate  : '%.8s'    PutTime  : '%.8s'\n", md->PutDate, md->PutTime);
    printf("  ApplOriginData : '%.4s'\n\n", md->ApplOriginData);
    print_hex("GroupId : ", md->GroupId, sizeof md->GroupId);
    printf("  MsgSeqNumber   : '%d'\n", md->MsgSeqNumber);
    printf("  Offset         : '%d'\n", md->Offset);
    printf("  MsgFlags       : '%d'\n", md->MsgFlags);
    printf("  OriginalLength : '%d'\n", md->OriginalLength);
}

static void print_body(const unsigned char *bytes, MQLONG length)
{
    printf("\n****   Message      ****\n\n length - %d of %d bytes\n\n", length, length);
    for (MQLONG row = 0; row < length; row += BYTES_PER_ROW) {
        printf("%08X: ", (unsigned)row);
        for (MQLONG i = row; i < row + BYTES_PER_ROW; i++) {
            if (i % 2 == 0)
                putchar(' ');
            if (i < length)
                printf("%02X", bytes[i]);
            else
                printf("  ");
        }
        printf(" '");
        for (MQLONG i = row; i < row + BYTES_PER_ROW; i++)
            putchar(i >= length ? ' ' : isprint(bytes[i]) ? bytes[i] : '.');
        printf("'\n");
    }
}

static void browse(MQHCONN connection, MQHOBJ queue)
{
    struct buffer buffer = {NULL, 0};
    int count = 0;

    grow(&buffer, 65536);
    for (;;) {
        MQMD message = {MQMD_DEFAULT};
        MQGMO options = {MQGMO_DEFAULT};
        MQLONG length, comp_code, reason;

        message.Version = MQMD_VERSION_2; /* Version 2 has the group and segment fields. */
        options.Options = MQGMO_BROWSE_NEXT | MQGMO_NO_WAIT | MQGMO_FAIL_IF_QUIESCING;
        MQGET(connection, queue, &message, &options, buffer.size, buffer.bytes, &length, &comp_code, &reason);

        if (reason == MQRC_TRUNCATED_MSG_FAILED) {
            grow(&buffer, length); /* The cursor has not moved, so the same message comes again. */
        } else if (reason == MQRC_NO_MSG_AVAILABLE) {
            printf("\n No more messages\n");
            break;
        } else if (succeeded("MQGET", comp_code, reason)) {
            printf("\n MQGET of message number %d, CompCode:%d Reason:%d\n", ++count, comp_code, reason);
            print_descriptor(&message);
            print_body(buffer.bytes, length);
        } else {
            break;
        }
    }
    free(buffer.bytes);
}

int main(int argc, char **argv)
{
    MQOD descriptor = {MQOD_DEFAULT};
    MQHCONN connection;
    MQHOBJ queue;

    printf("\nAMQSBCG0 - starts here\n**********************\n\n");
    if (argc < 2) {
        printf("Required parameter missing - queue name\nUsage: amqsbcg QUEUE [QMGR]\n");
        return 4;
    }
    set_name(descriptor.ObjectName, argv[1]);

    connection = connect_to(argc > 2 ? argv[2] : "");
    printf(" MQOPEN - '%s'\n", argv[1]);
    if (open_queue(connection, &descriptor, MQOO_BROWSE | MQOO_FAIL_IF_QUIESCING, &queue)) {
        browse(connection, queue);
        printf(" MQCLOSE\n");
        close_queue(connection, &queue, MQCO_NONE);
    }
    printf(" MQDISC\n");
    disconnect(&connection);
    return exit_status;
}
