      *> Builds and reads MQ headers with nothing but the copybooks.
      *> The command line names a step. It prints only what went wrong.
       IDENTIFICATION DIVISION.
       PROGRAM-ID. HEADERS.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  MQ-CONSTANTS.   COPY CMQV.
       01  EXIT-CONSTANTS. COPY CMQXV.
       01  OD.             COPY CMQODV.
       01  MD.             COPY CMQMDV.
       01  PMO.            COPY CMQPMOV.
       01  GMO.            COPY CMQGMOV.
       01  TRIGGER-MESSAGE. COPY CMQTMV.
       01  PCF-MESSAGE.    COPY CMQCFHV.
       01  DEAD-LETTER.
           05  DLH-PART.   COPY CMQDLHV.
           05  PROPERTIES-PART. COPY CMQRFH2V.
           05  FOLDER-LENGTH PIC S9(9) BINARY VALUE 4.
           05  FOLDER      PIC X(4) VALUE "<a/>".
           05  BODY        PIC X(8) VALUE "HELLO".
       01  EXTENDED-MESSAGE.
           05  MDE-PART.   COPY CMQMDEV.
           05  AMOUNT      PIC S9(9) BINARY VALUE 1234.

       01  STEP-NAME       PIC X(20).
       01  QMGR            PIC X(48) VALUE "QM1".
       01  HCONN           PIC S9(9) BINARY.
       01  HOBJ            PIC S9(9) BINARY.
       01  OPTS            PIC S9(9) BINARY.
       01  LEN             PIC S9(9) BINARY.
       01  DATA-LEN        PIC S9(9) BINARY.
       01  CC              PIC S9(9) BINARY.
       01  RC              PIC S9(9) BINARY.
       01  EXPECTED        PIC 9(4) VALUE 0.
       01  BUFFER          PIC X(1000).
       01  OWN-ENCODING    PIC 999 VALUE 546.
       01  PROBE.
           05  FILLER      PIC S9(9) BINARY VALUE 1.

       PROCEDURE DIVISION.
           IF PROBE = X"00000001" MOVE 273 TO OWN-ENCODING END-IF
           CALL "MQCONN" USING QMGR HCONN CC RC
           MOVE "Q" TO MQOD-OBJECTNAME
           COMPUTE OPTS = MQOO-INPUT-SHARED + MQOO-OUTPUT
           CALL "MQOPEN" USING HCONN OD OPTS HOBJ CC RC
           PERFORM CHECK-REASON
           ACCEPT STEP-NAME FROM COMMAND-LINE
           EVALUATE STEP-NAME
               WHEN "put-chain"      PERFORM PUT-CHAIN
               WHEN "put-rfh2"       PERFORM PUT-RFH2
               WHEN "put-mde"        PERFORM PUT-MDE
               WHEN "put-pcf"        PERFORM PUT-PCF
               WHEN "forward-chain"  PERFORM FORWARD-CHAIN
               WHEN "convert-chain"  PERFORM CONVERT-CHAIN
               WHEN "peek-chain"     PERFORM PEEK-CHAIN
               WHEN "get-mde"        PERFORM GET-MDE
               WHEN "get-trigger"    PERFORM GET-TRIGGER
               WHEN "convert-pcf"    PERFORM CONVERT-PCF
               WHEN "convert-text"   PERFORM CONVERT-TEXT
               WHEN OTHER            DISPLAY "no such step"
           END-EVALUATE
           CALL "MQDISC" USING HCONN CC RC
           STOP RUN.

       PUT-CHAIN.
           MOVE MQMD-VERSION-2 TO MQMD-VERSION
           MOVE MQFMT-DEAD-LETTER-HEADER TO MQMD-FORMAT
           MOVE MQRC-Q-FULL TO MQDLH-REASON
           MOVE MQCCSI-INHERIT TO MQDLH-CODEDCHARSETID
           MOVE MQFMT-RF-HEADER-2 TO MQDLH-FORMAT
           ADD 8 TO MQRFH2-STRUCLENGTH
           MOVE MQFMT-STRING TO MQRFH2-FORMAT
           MOVE DEAD-LETTER TO BUFFER
           MOVE LENGTH OF DEAD-LETTER TO LEN
           PERFORM PUT-BUFFER
           IF BUFFER NOT = DEAD-LETTER OR MQMD-ENCODING NOT = 273
               DISPLAY "the put changed its input"
           END-IF.

       PUT-RFH2.
           MOVE MQMD-VERSION-2 TO MQMD-VERSION
           MOVE MQFMT-RF-HEADER-2 TO MQMD-FORMAT
           MOVE 1234 TO FOLDER-LENGTH
           MOVE 40 TO LEN
           MOVE DEAD-LETTER(173:40) TO BUFFER
           PERFORM PUT-BUFFER.

       PUT-MDE.
           MOVE MQFMT-MD-EXTENSION TO MQMD-FORMAT
           MOVE 1208 TO MQMDE-CODEDCHARSETID
           MOVE "GROUP" TO MQMDE-GROUPID
           MOVE 7 TO MQMDE-MSGSEQNUMBER
           MOVE MQMF-MSG-IN-GROUP TO MQMDE-MSGFLAGS
           MOVE EXTENDED-MESSAGE TO BUFFER
           MOVE LENGTH OF EXTENDED-MESSAGE TO LEN
           PERFORM PUT-BUFFER.

       PUT-PCF.
           MOVE MQFMT-PCF TO MQMD-FORMAT
           MOVE PCF-MESSAGE TO BUFFER
           MOVE LENGTH OF PCF-MESSAGE TO LEN
           PERFORM PUT-BUFFER.

       FORWARD-CHAIN.
           PERFORM GET-CHAIN
           IF BODY NOT = X"C8C5D3D3D6404040"
                   OR MQRFH2-CODEDCHARSETID NOT = 500
                   OR MQRFH2-ENCODING NOT = 546
               DISPLAY "the body or its description changed"
           END-IF
           MOVE DATA-LEN TO LEN
           PERFORM PUT-BUFFER.

       CONVERT-CHAIN.
           MOVE MQGMO-CONVERT TO MQGMO-OPTIONS
           PERFORM GET-CHAIN
           IF BODY NOT = "HELLO" OR MQRFH2-CODEDCHARSETID NOT = 1208
               DISPLAY "the body is not converted"
           END-IF.

       GET-CHAIN.
           PERFORM GET-BUFFER
           MOVE BUFFER TO DEAD-LETTER
           IF MQDLH-REASON NOT = MQRC-Q-FULL OR FOLDER-LENGTH NOT = 4
                   OR MQRFH2-STRUCLENGTH NOT = 44
                   OR MQDLH-ENCODING NOT = OWN-ENCODING
               DISPLAY "the chain has wrong integers"
           END-IF.

       PEEK-CHAIN.
           MOVE MQGMO-ACCEPT-TRUNCATED-MSG TO MQGMO-OPTIONS
           MOVE MQRC-TRUNCATED-MSG-ACCEPTED TO EXPECTED
           CALL "MQGET" USING HCONN HOBJ MD GMO 208 DEAD-LETTER
               DATA-LEN CC RC
           PERFORM CHECK-REASON
           IF MQRFH2-STRUCLENGTH NOT = 44
               DISPLAY "the cut header has wrong integers"
           END-IF.

       GET-MDE.
           PERFORM GET-BUFFER
           MOVE BUFFER TO EXTENDED-MESSAGE
           IF MQMDE-MSGSEQNUMBER NOT = 7 OR AMOUNT NOT = 1234
                   OR MQMDE-ENCODING NOT = OWN-ENCODING
               DISPLAY "the MQMDE has wrong integers"
           END-IF.

       GET-TRIGGER.
           PERFORM GET-BUFFER
           MOVE BUFFER TO TRIGGER-MESSAGE
           IF MQTM-VERSION NOT = 1 OR MQTM-APPLTYPE NOT = MQAT-UNIX
               DISPLAY "the MQTM has wrong integers"
           END-IF.

       CONVERT-PCF.
           MOVE MQGMO-CONVERT TO MQGMO-OPTIONS
           PERFORM GET-BUFFER
           MOVE BUFFER TO PCF-MESSAGE
           IF MQCFH-STRUCLENGTH NOT = 36
               DISPLAY "the MQCFH has wrong integers"
           END-IF.

       CONVERT-TEXT.
           CALL "MQXCNVC" USING HCONN MQDCC-FILL-TARGET-BUFFER
               819 5 "HELLO" 37 LENGTH OF BODY BODY DATA-LEN CC RC
           PERFORM CHECK-REASON
           IF BODY NOT = X"C8C5D3D3D6404040" OR DATA-LEN NOT = 8
               DISPLAY "the text is not converted"
           END-IF
           MOVE MQRC-TARGET-LENGTH-ERROR TO EXPECTED
           CALL "MQXCNVC" USING HCONN MQDCC-NONE
               819 5 "HELLO" 37 9 BODY DATA-LEN CC RC
           PERFORM CHECK-REASON.

       PUT-BUFFER.
           CALL "MQPUT" USING HCONN HOBJ MD PMO LEN BUFFER CC RC
           PERFORM CHECK-REASON.

       GET-BUFFER.
           CALL "MQGET" USING HCONN HOBJ MD GMO LENGTH OF BUFFER BUFFER
               DATA-LEN CC RC
           PERFORM CHECK-REASON
           IF MQMD-ENCODING NOT = OWN-ENCODING
               DISPLAY "the MQMD says Encoding " MQMD-ENCODING
           END-IF.

       CHECK-REASON.
           IF RC NOT = EXPECTED DISPLAY "reason " RC END-IF.
