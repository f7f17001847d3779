#include "decision-log.h"

#include <err.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/random.h>
#include <unistd.h>

#define SIGNATURE "xa-monitor log 1"

enum { FORMAT_ID = 0x58414D4E /* "XAMN" */, ID_BYTES = 16, NAME_BYTES = 48 };

/* The whole file. It fits in one sector, which a disk writes entirely or not at all. */
static struct {
    char signature[sizeof SIGNATURE];
    char queue_manager[NAME_BYTES + 1];
    char monitor_id[ID_BYTES];
    char transaction_id[ID_BYTES];
    bool committed;
} record;

static int file;

/* Random, so that no id comes twice even if a power cut has taken the latest away. */
static void choose(char id[ID_BYTES])
{
    if (getrandom(id, ID_BYTES, 0) != ID_BYTES)
        err(1, "cannot choose an id");
}

static void write_record(void)
{
    if (pwrite(file, &record, sizeof record, 0) != (ssize_t)sizeof record)
        err(1, "cannot write the log");
}

/* After a failed sync nobody knows what the disk holds, so neither outcome is safe to act on. */
static void sync_or_exit(int descriptor)
{
    if (fsync(descriptor) != 0)
        err(1, "cannot sync the log");
}

static void sync_folder_of(const char *path)
{
    char *real_path = realpath(path, NULL);
    int folder = real_path != NULL ? open(dirname(real_path), O_RDONLY | O_CLOEXEC) : -1;
    if (folder < 0)
        err(1, "cannot open the folder of %s", path);
    sync_or_exit(folder);
    close(folder);
    free(real_path);
}

void open_log(const char *path, const char *queue_manager)
{
    if (strlen(queue_manager) > NAME_BYTES)
        errx(2, "the name %s is longer than %d characters", queue_manager, NAME_BYTES);
    file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        err(1, "cannot open %s", path);
    if (flock(file, LOCK_EX | LOCK_NB) != 0)
        errx(1, "another monitor is using %s; give each a log of its own", path);

    ssize_t length = read(file, &record, sizeof record);
    if (length == 0) {
        strcpy(record.signature, SIGNATURE);
        strcpy(record.queue_manager, queue_manager);
        choose(record.monitor_id);
        write_record();
    } else if (length != (ssize_t)sizeof record || strcmp(record.signature, SIGNATURE) != 0) {
        errx(1, "%s is not a log of this monitor", path);
    } else if (strcmp(record.queue_manager, queue_manager) != 0) {
        /* Going on would overwrite a decision that the other one may still be waiting for. */
        errx(1, "%s is the log for queue manager '%.*s'", path, NAME_BYTES, record.queue_manager);
    }
    /* The last run may have died between a write and its sync. */
    sync_or_exit(file);
    sync_folder_of(path);
}

/* This needs no sync: a transaction that the log has lost is presumed to be rolled back. */
void log_begin(void)
{
    choose(record.transaction_id);
    record.committed = false;
    write_record();
}

void log_commit(void)
{
    record.committed = true;
    write_record();
    sync_or_exit(file);
}

XID latest_xid(void)
{
    XID xid = {.formatID = FORMAT_ID, .gtrid_length = ID_BYTES, .bqual_length = ID_BYTES};
    memcpy(xid.data, record.transaction_id, ID_BYTES);
    memcpy(xid.data + ID_BYTES, record.monitor_id, ID_BYTES);
    return xid;
}

bool is_ours(const XID *xid)
{
    return xid->formatID == FORMAT_ID && xid->gtrid_length == ID_BYTES && xid->bqual_length == ID_BYTES &&
           memcmp(xid->data + ID_BYTES, record.monitor_id, ID_BYTES) == 0;
}

bool is_committed(const XID *xid)
{
    return record.committed && memcmp(xid->data, record.transaction_id, ID_BYTES) == 0;
}
