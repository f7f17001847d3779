      *> Puts each line of standard input on a queue, until an empty
      *> line or the end of the input.
      *>
      *>   cobput QUEUE [QMGR]
      *>
      *> To build it, after `. setmqenv -s`:  cobc -x cobput.cbl
       IDENTIFICATION DIVISION.
       PROGRAM-ID. COBPUT.

       ENVIRONMENT DIVISION.
       INPUT-OUTPUT SECTION.
       FILE-CONTROL.
           SELECT INPUT-LINES ASSIGN TO KEYBOARD
               ORGANIZATION IS LINE SEQUENTIAL.

       DATA DIVISION.
       FILE SECTION.
      *> READ cuts a long line silently. One spare byte reveals that.
       FD  INPUT-LINES RECORD VARYING 1 TO 1048577
           DEPENDING ON LINE-LENGTH.
       01  INPUT-LINE          PIC X(1048577).

       WORKING-STORAGE SECTION.
      *> The MQI's constants, then its structures with their defaults.
       01  MQ-CONSTANTS.       COPY CMQV.
       01  OBJECT-DESCRIPTOR.  COPY CMQODV.
       01  MESSAGE-DESCRIPTOR. COPY CMQMDV.
       01  PUT-OPTIONS.        COPY CMQPMOV.

      *> A blank name means the default queue manager.
       01  QMGR-NAME           PIC X(48) VALUE SPACES.
       01  HCONN               PIC S9(9) BINARY.
       01  HOBJ                PIC S9(9) BINARY.
       01  OPEN-OPTIONS        PIC S9(9) BINARY.
       01  LINE-LENGTH         PIC S9(9) BINARY.
       01  COMP-CODE           PIC S9(9) BINARY.
       01  REASON              PIC S9(9) BINARY.
       01  CALL-NAME           PIC X(8).
       01  SHOWN-REASON        PIC 9(4).

       PROCEDURE DIVISION.
       MAIN.
           ACCEPT MQOD-OBJECTNAME FROM ARGUMENT-VALUE
           ACCEPT QMGR-NAME FROM ARGUMENT-VALUE
           IF MQOD-OBJECTNAME = SPACES
               DISPLAY "Usage: cobput QUEUE [QMGR]" UPON SYSERR
               STOP RUN RETURNING 99
           END-IF

           MOVE "MQCONN" TO CALL-NAME
           CALL "MQCONN" USING QMGR-NAME HCONN COMP-CODE REASON
           PERFORM CHECK-CALL

           COMPUTE OPEN-OPTIONS = MQOO-OUTPUT + MQOO-FAIL-IF-QUIESCING
           MOVE "MQOPEN" TO CALL-NAME
           CALL "MQOPEN" USING HCONN OBJECT-DESCRIPTOR OPEN-OPTIONS
               HOBJ COMP-CODE REASON
           PERFORM CHECK-CALL

           OPEN INPUT INPUT-LINES
           PERFORM READ-LINE
           PERFORM UNTIL LINE-LENGTH = 0
               PERFORM PUT-LINE
               PERFORM READ-LINE
           END-PERFORM
           CLOSE INPUT-LINES

      *>   Disconnecting closes the queue too.
           MOVE "MQDISC" TO CALL-NAME
           CALL "MQDISC" USING HCONN COMP-CODE REASON
           PERFORM CHECK-CALL
           STOP RUN.

       READ-LINE.
           READ INPUT-LINES
               AT END MOVE 0 TO LINE-LENGTH
           END-READ
           IF LINE-LENGTH = LENGTH OF INPUT-LINE
               DISPLAY "A line is longer than 1 MiB" UPON SYSERR
               CLOSE INPUT-LINES
               STOP RUN RETURNING 1
           END-IF.

      *> Outside syncpoint, a persistent message is on disk by the
      *> time MQPUT returns.
       PUT-LINE.
           MOVE MQFMT-STRING TO MQMD-FORMAT
           COMPUTE MQPMO-OPTIONS = MQPMO-NO-SYNCPOINT
               + MQPMO-NEW-MSG-ID + MQPMO-FAIL-IF-QUIESCING
           MOVE "MQPUT" TO CALL-NAME
           CALL "MQPUT" USING HCONN HOBJ MESSAGE-DESCRIPTOR PUT-OPTIONS
               LINE-LENGTH INPUT-LINE COMP-CODE REASON
           PERFORM CHECK-CALL.

      *> Every call ends with a completion code and a reason code.
      *> The command `mqrc 2085` names a reason code.
       CHECK-CALL.
           IF COMP-CODE = MQCC-FAILED
               MOVE REASON TO SHOWN-REASON
               DISPLAY FUNCTION TRIM(CALL-NAME)
                   " ended with reason code " SHOWN-REASON UPON SYSERR
               STOP RUN RETURNING 1
           END-IF.
