      *> A triggered transaction, as CICS sites write them. The monitor
      *> runs it because a process of APPLTYPE(CICS) has it as APPLICID.
      *> It learns its queue from the trigger, and links to the program
      *> that does the work. The monitor commits when it returns.
      *>
      *>   xa-monitor -t CICS.INITQ LOG QMGR XFER
      *>
      *> One task serves one request. Closing a queue that still has
      *> messages triggers it again, and so starts the next task.
      *>
      *> XFER.mqsc defines the trigger. To build it, after
      *> `. setmqenv -s`:  cobc -m XFER.cbl
       IDENTIFICATION DIVISION.
       PROGRAM-ID. XFER.

       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  LINKED-PROGRAM      PIC X(16) VALUE "transfer-service".
       01  COMMAREA            PIC X(1024).
       01  OUTCOME             PIC S9(9) BINARY.

       LINKAGE SECTION.
      *> Under CICS, EXEC CICS RETRIEVE would fetch this.
       01  START-DATA.         COPY CMQTMC2L.

       PROCEDURE DIVISION USING START-DATA.
           MOVE MQTMC-QNAME TO COMMAREA
      *>   As EXEC CICS LINK does, give it fresh storage each time.
           CALL LINKED-PROGRAM USING COMMAREA RETURNING OUTCOME
           CANCEL LINKED-PROGRAM
           GOBACK RETURNING OUTCOME.
