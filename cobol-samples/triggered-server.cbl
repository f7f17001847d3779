      *> runmqtrm starts this when transfers arrive, and it ends when
      *> there are no more. A transfer is a line of text whose first
      *> word is its id:  T1001 ALICE BOB 120.50
      *>
      *> It posts each to a file, which no MQBACK can undo. So a crash
      *> before MQCMIT brings back a transfer that is already posted,
      *> as does a sender that retries. The id makes both harmless:
      *> a transfer is posted once, and gets the same receipt each time.
      *>
      *> triggered-server.mqsc defines the objects. To build it, after
      *> `. setmqenv -s`:  cobc -x triggered-server.cbl
       IDENTIFICATION DIVISION.
       PROGRAM-ID. TRIGGERED-SERVER.

       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT OPTIONAL JOURNAL ASSIGN TO JOURNAL-NAME
               ORGANIZATION IS SEQUENTIAL.

       DATA DIVISION.
       FILE SECTION.
       FD  JOURNAL.
       01  POSTING.
           05  POSTED-TRANSFER PIC X(79).
           05  LINE-END        PIC X.

       WORKING-STORAGE SECTION.
       01  MQ-CONSTANTS.       COPY CMQV.
       01  TRIGGER-ARGUMENT.   COPY CMQTMC2L.
       01  OBJECT-DESCRIPTOR.  COPY CMQODV.
       01  PUT-OPTIONS.        COPY CMQPMOV.
       01  GET-OPTIONS.        COPY CMQGMOV.
       01  TRANSFER-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==ASK==.
       01  RECEIPT-DESCRIPTOR.
           COPY CMQMDV REPLACING LEADING ==MQMD== BY ==REPLY==.

       01  JOURNAL-NAME        PIC X(128).
       01  TRANSFER            PIC X(79).
       01  TRANSFER-ID         PIC X(79).
       01  POSTED-ID           PIC X(79).
       01  RECEIPT             PIC X(120).
       01  VERDICT             PIC X(40).
           88  UNDECIDED       VALUE SPACES.
           88  NOT-YET-POSTED  VALUE "NEW".
           88  POSTED          VALUE "POSTED".

       01  HCONN               PIC S9(9) BINARY.
       01  TRANSFER-QUEUE      PIC S9(9) BINARY.
       01  DATA-LENGTH         PIC S9(9) BINARY.
       01  COMP-CODE           PIC S9(9) BINARY.
       01  REASON              PIC S9(9) BINARY.
       01  CALL-NAME           PIC X(8).
       01  SHOWN-REASON        PIC 9(4).

       PROCEDURE DIVISION.
       MAIN.
           ACCEPT TRIGGER-ARGUMENT FROM ARGUMENT-VALUE
           IF MQTMC-STRUCID NOT = MQTMC-STRUC-ID
               DISPLAY "triggered-server is for runmqtrm to start."
                   UPON SYSERR
               STOP RUN RETURNING 2
           END-IF
           MOVE MQTMC-USERDATA TO JOURNAL-NAME
           PERFORM CONNECT-AND-OPEN

      *>   A trigger does not promise a message: even this get may fail.
           PERFORM GET-TRANSFER
           PERFORM UNTIL REASON = MQRC-NO-MSG-AVAILABLE
                   OR REASON = MQRC-Q-MGR-QUIESCING
               PERFORM CHECK-CALL
               PERFORM SEARCH-JOURNAL
               PERFORM POST-IF-NEW
               PERFORM SEND-RECEIPT
               MOVE "MQCMIT" TO CALL-NAME
               CALL "MQCMIT" USING HCONN COMP-CODE REASON
               PERFORM CHECK-CALL
               PERFORM GET-TRANSFER
           END-PERFORM

           MOVE "MQDISC" TO CALL-NAME
           CALL "MQDISC" USING HCONN COMP-CODE REASON
           PERFORM CHECK-CALL
           STOP RUN.

      *> Exclusive input makes this the journal's only writer.
       CONNECT-AND-OPEN.
           MOVE "MQCONN" TO CALL-NAME
           CALL "MQCONN" USING MQTMC-QMGRNAME HCONN COMP-CODE REASON
           PERFORM CHECK-CALL

           MOVE MQTMC-QNAME TO MQOD-OBJECTNAME
           MOVE "MQOPEN" TO CALL-NAME
           CALL "MQOPEN" USING HCONN OBJECT-DESCRIPTOR
               MQOO-INPUT-EXCLUSIVE TRANSFER-QUEUE COMP-CODE REASON
           PERFORM CHECK-CALL.

      *> A short wait saves starting again for each one of a burst.
       GET-TRANSFER.
           MOVE MQMI-NONE TO ASK-MSGID
           MOVE MQCI-NONE TO ASK-CORRELID
           MOVE SPACES TO TRANSFER
           COMPUTE MQGMO-OPTIONS = MQGMO-WAIT + MQGMO-SYNCPOINT
               + MQGMO-FAIL-IF-QUIESCING
           MOVE 1000 TO MQGMO-WAITINTERVAL
           MOVE "MQGET" TO CALL-NAME
           CALL "MQGET" USING HCONN TRANSFER-QUEUE TRANSFER-DESCRIPTOR
               GET-OPTIONS LENGTH OF TRANSFER TRANSFER DATA-LENGTH
               COMP-CODE REASON.

      *> A real ledger would have the id as a unique key.
       SEARCH-JOURNAL.
           UNSTRING TRANSFER DELIMITED BY SPACE INTO TRANSFER-ID
           SET UNDECIDED TO TRUE
           IF TRANSFER-ID = SPACES
               MOVE "REFUSED, it has no id" TO VERDICT
           END-IF
           OPEN INPUT JOURNAL
           PERFORM UNTIL NOT UNDECIDED
               READ JOURNAL
                   AT END SET NOT-YET-POSTED TO TRUE
                   NOT AT END PERFORM COMPARE-POSTING
               END-READ
           END-PERFORM
           CLOSE JOURNAL.

       COMPARE-POSTING.
           UNSTRING POSTED-TRANSFER DELIMITED BY SPACE INTO POSTED-ID
           EVALUATE TRUE
               WHEN POSTED-TRANSFER = TRANSFER
                   SET POSTED TO TRUE
               WHEN POSTED-ID = TRANSFER-ID
                   MOVE "REFUSED, another has that id" TO VERDICT
           END-EVALUATE.

      *> COMMIT syncs the file, which must come before MQCMIT. It is
      *> done for a repeat too, whose first try may have died unsynced.
       POST-IF-NEW.
           OPEN EXTEND JOURNAL
           IF NOT-YET-POSTED
               MOVE TRANSFER TO POSTED-TRANSFER
               MOVE X"0A" TO LINE-END
               WRITE POSTING
               SET POSTED TO TRUE
           END-IF
           COMMIT
           CLOSE JOURNAL.

       SEND-RECEIPT.
           MOVE FUNCTION CONCATENATE(FUNCTION TRIM(TRANSFER-ID) ": "
               VERDICT) TO RECEIPT
           MOVE FUNCTION STORED-CHAR-LENGTH(RECEIPT) TO DATA-LENGTH
           MOVE "POSTING.RECEIPTS" TO MQOD-OBJECTNAME
           MOVE ASK-MSGID TO REPLY-CORRELID
           MOVE MQFMT-STRING TO REPLY-FORMAT
           COMPUTE MQPMO-OPTIONS = MQPMO-SYNCPOINT + MQPMO-NEW-MSG-ID
           MOVE "MQPUT1" TO CALL-NAME
           CALL "MQPUT1" USING HCONN OBJECT-DESCRIPTOR
               RECEIPT-DESCRIPTOR PUT-OPTIONS DATA-LENGTH RECEIPT
               COMP-CODE REASON
           PERFORM CHECK-CALL.

      *> Stopping without MQDISC backs out the get, and the queue then
      *> triggers again. A failure of the file stops the program too.
       CHECK-CALL.
           IF COMP-CODE NOT = MQCC-OK
               MOVE REASON TO SHOWN-REASON
               DISPLAY FUNCTION TRIM(CALL-NAME)
                   " ended with reason code " SHOWN-REASON UPON SYSERR
               STOP RUN RETURNING 1
           END-IF.
