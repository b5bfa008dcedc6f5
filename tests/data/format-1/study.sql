PRAGMA application_id = 1380012869;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE errata (
        id INTEGER PRIMARY KEY, item TEXT NOT NULL, key TEXT NOT NULL, reason TEXT NOT NULL, date TEXT NOT NULL
    );
INSERT INTO "errata" VALUES(1,'q2','{"truth": "4", "tolerance": "exact"}','synthetic erratum','2026-12-25T04:41:11.206+00:00');
CREATE TABLE items (
        position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, prompt TEXT NOT NULL,
        key TEXT NOT NULL, tags TEXT NOT NULL, seconds REAL
    );
INSERT INTO "items" VALUES(1,'q1','What is twice 1?

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": "2", "tolerance": "exact"}','{}',NULL);
INSERT INTO "items" VALUES(2,'q2','What is twice 2?

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": "5", "tolerance": "exact"}','{}',NULL);
INSERT INTO "items" VALUES(3,'q3','What is twice 3?

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": "6", "tolerance": "exact"}','{}',NULL);
CREATE TABLE sittings (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        stopped TEXT, facts TEXT NOT NULL
    );
INSERT INTO "sittings" VALUES(1,'collected','2026-12-25T04:41:11.020+00:00','2026-12-25T04:41:11.170+00:00',NULL,'{"model": "openai-compatible:m", "timeout": 300, "dialect": "chat", "local": true, "parameters": {"temperature": {"asked": 0.2, "sent": 0.2, "status": "sent"}, "max_tokens": {"asked": 4000, "sent": 4000, "status": "sent"}}, "can_anchor": true, "adds": [], "notes": []}');
CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "study" VALUES('fingerprint','"22508c60480d5b73771ab0478f931539bc67af01a095ec1322b3d3423b1466d6"');
INSERT INTO "study" VALUES('protocol','"bank"');
INSERT INTO "study" VALUES('language','"es"');
INSERT INTO "study" VALUES('seed','"313813016894760035804470003674786739219"');
INSERT INTO "study" VALUES('seed_is_secret','true');
INSERT INTO "study" VALUES('salt','"0f2411ce501ec14ce2659ff4f1357aa5"');
INSERT INTO "study" VALUES('seal','"10d04e57e0235a782ae5f4b38ca0c408ed558b333a66a75ebba68deecd039029"');
INSERT INTO "study" VALUES('sealed_at','"2026-12-25T04:41:11.016+00:00"');
INSERT INTO "study" VALUES('sealed_by','"0.1.0"');
CREATE TABLE subjects (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, settings TEXT NOT NULL);
INSERT INTO "subjects" VALUES(1,'collected','{"name": "collected", "model": "openai-compatible:m", "imported": false, "exploratory": false, "size": null, "temperature": 0.2, "max_tokens": 4000, "system": null, "examples": [], "effort": null, "top_p": null, "seed": null, "context": null, "extra": {}, "base_url": "http://127.0.0.1:36991/v1", "key_variable": null, "concurrency": 1, "timeout": 300, "time_limit": null, "retries": 8, "stream": null, "local": null, "price": null, "watts": null}');
INSERT INTO "subjects" VALUES(2,'pasted','{"name": "pasted", "model": null, "imported": true, "exploratory": false, "size": null, "temperature": null, "max_tokens": null, "system": null, "examples": [], "effort": null, "top_p": null, "seed": null, "context": null, "extra": {}, "base_url": null, "key_variable": null, "concurrency": null, "timeout": 300, "time_limit": null, "retries": 8, "stream": null, "local": null, "price": null, "watts": null}');
CREATE TABLE tries (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        sitting INTEGER, status TEXT NOT NULL, response TEXT NOT NULL, reasoning TEXT, finish_reason TEXT,
        version TEXT, input_tokens INTEGER, output_tokens INTEGER, cached_tokens INTEGER,
        reasoning_tokens INTEGER, cost REAL, seconds REAL, date TEXT, error TEXT,
        imported INTEGER NOT NULL, notes TEXT, request TEXT, raw TEXT
    );
INSERT INTO "tries" VALUES(1,'collected','q1',1,1,'error','',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,3.86009699968781205825e-03,'2026-12-25T04:41:11.025+00:00','HTTP 500: synthetic fault.',0,NULL,'{"model": "m", "stream": false, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "What is twice 1?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','{"error": {"message": "synthetic fault"}}');
INSERT INTO "tries" VALUES(2,'collected','q1',1,1,'ok','Final answer: 2',NULL,'stop','m',20,5,NULL,NULL,NULL,1.51414899983137729577e-03,'2026-12-25T04:41:11.166+00:00',NULL,0,NULL,'{"model": "m", "stream": false, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "What is twice 1?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','{"model": "m", "choices": [{"index": 0, "message": {"role": "assistant", "content": "Final answer: 2"}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 20, "completion_tokens": 5}}');
INSERT INTO "tries" VALUES(3,'collected','q2',1,1,'ok','Final answer: 4',NULL,'stop','m',20,5,NULL,NULL,NULL,0.000825421000172355,'2026-12-25T04:41:11.168+00:00',NULL,0,NULL,'{"model": "m", "stream": false, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "What is twice 2?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','{"model": "m", "choices": [{"index": 0, "message": {"role": "assistant", "content": "Final answer: 4"}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 20, "completion_tokens": 5}}');
INSERT INTO "tries" VALUES(4,'collected','q3',1,1,'ok','Final answer: 6',NULL,'stop','m',20,5,NULL,NULL,NULL,5.83750999794574454426e-04,'2026-12-25T04:41:11.169+00:00',NULL,0,NULL,'{"model": "m", "stream": false, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "What is twice 3?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','{"model": "m", "choices": [{"index": 0, "message": {"role": "assistant", "content": "Final answer: 6"}, "finish_reason": "stop"}], "usage": {"prompt_tokens": 20, "completion_tokens": 5}}');
INSERT INTO "tries" VALUES(5,'pasted','q1',1,NULL,'ok','Respuesta final: 3 años',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,'{"source": "synthetic"}',NULL,NULL);
INSERT INTO "tries" VALUES(6,'pasted','q2',1,NULL,'timeout','',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
CREATE UNIQUE INDEX one_final_reply ON tries (subject, item, attempt)
        WHERE status IN ('ok', 'truncated', 'refused')
    ;
COMMIT;
