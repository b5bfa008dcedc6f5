PRAGMA application_id = 1380012869;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE codes (
        id INTEGER PRIMARY KEY, round INTEGER NOT NULL, coder TEXT NOT NULL, role TEXT NOT NULL,
        subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        codes TEXT NOT NULL, note TEXT, file TEXT NOT NULL, date TEXT NOT NULL
    );
CREATE TABLE errata (
        id INTEGER PRIMARY KEY, item TEXT NOT NULL, key TEXT NOT NULL, reason TEXT NOT NULL, date TEXT NOT NULL
    );
INSERT INTO "errata" VALUES(1,'doble','{"truth": "42", "tolerance": "exact"}','Errata sintética: el doble de 21 es 42.','2026-12-25T09:45:16.500+00:00');
CREATE TABLE items (
        position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, prompt TEXT NOT NULL,
        key TEXT NOT NULL, tags TEXT NOT NULL, seconds REAL
    );
INSERT INTO "items" VALUES(1,'densidad','Viven 50000 personas en 7 km². ¿Cuántas por km²?

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": "7142.86", "tolerance": "rel:0.01"}','{"type": "closed-form"}',NULL);
INSERT INTO "items" VALUES(2,'doble','¿Cuál es el doble de 21?

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": "43", "tolerance": "exact"}','{"type": "closed-form"}',NULL);
INSERT INTO "items" VALUES(3,'capital','¿Cuál es la capital de Colombia?

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": "Bogotá", "tolerance": "exact"}','{"type": "closed-form"}',NULL);
INSERT INTO "items" VALUES(4,'orden','Ordena de norte a sur: Lima, Quito, Cali.

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": ["Cali", "Quito", "Lima"], "tolerance": "exact"}','{"type": "closed-form"}',NULL);
INSERT INTO "items" VALUES(5,'letra','¿Qué río pasa por Sevilla? A) Ebro B) Guadalquivir C) Tajo

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": "B", "tolerance": "exact"}','{"type": "closed-form"}',NULL);
INSERT INTO "items" VALUES(6,'alerta','¿Qué importa más en una plaza?

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": null, "tolerance": "exact"}','{"type": "emergent"}',NULL);
INSERT INTO "items" VALUES(7,'circulo','¿Cuánto mide una circunferencia de diámetro 7?

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": "7\\pi", "tolerance": "exact"}','{"type": "closed-form"}',NULL);
INSERT INTO "items" VALUES(8,'desigualdad','Resuelve 2x - 6 > 0.

Puedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:
Respuesta final: <valor>','{"truth": "x > 3", "tolerance": "exact"}','{"type": "closed-form"}',NULL);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, codebook TEXT NOT NULL, started TEXT NOT NULL, locked TEXT, adjudicator TEXT
    );
CREATE TABLE sittings (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        stopped TEXT, facts TEXT NOT NULL
    );
INSERT INTO "sittings" VALUES(1,'recogido','2026-12-25T09:45:15.500+00:00','2026-12-25T09:45:16.410+00:00',NULL,'{"model": "openai-compatible:synthetic", "timeout": 300.0, "dialect": "chat", "local": false, "parameters": {"temperature": {"asked": 0.2, "sent": 0.2, "status": "sent"}, "max_tokens": {"asked": 4000, "sent": 4000, "status": "sent"}}, "can_anchor": true, "adds": [], "notes": [], "energy": null}');
CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "study" VALUES('fingerprint','"1b09a5976f59ffca1b30cfb7bfddf35e78d487cffa4e00d1716846eceaa0efa8"');
INSERT INTO "study" VALUES('options','{"file": "preguntas.csv"}');
INSERT INTO "study" VALUES('protocol','"bank"');
INSERT INTO "study" VALUES('language','"es"');
INSERT INTO "study" VALUES('seed','"153420411283439917144238014856117304400"');
INSERT INTO "study" VALUES('seed_is_secret','true');
INSERT INTO "study" VALUES('salt','"35dbefbc7baf606af31e749aaba84c63"');
INSERT INTO "study" VALUES('seal','"33f4a45482232fcfbe8dc3379cd284361cbc395d1086f6e6d00c8bf16a5832d3"');
INSERT INTO "study" VALUES('sealed_at','"2026-12-25T09:45:15.498+00:00"');
INSERT INTO "study" VALUES('sealed_by','"0.1.0"');
INSERT INTO "study" VALUES('key_energy','{}');
CREATE TABLE subjects (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, settings TEXT NOT NULL);
INSERT INTO "subjects" VALUES(1,'recogido','{"name": "recogido", "model": "openai-compatible:synthetic", "imported": false, "exploratory": false, "size": null, "temperature": 0.2, "max_tokens": 4000, "system": null, "examples": [], "effort": null, "top_p": null, "seed": null, "context": null, "extra": {}, "base_url": "http://127.0.0.1:43201/v1", "key_variable": null, "concurrency": null, "timeout": 300.0, "time_limit": null, "retries": 8, "stream": true, "local": null, "price": {"input": 3.0, "output": 15.0, "cached": null}, "watts": null}');
INSERT INTO "subjects" VALUES(2,'importado','{"name": "importado", "model": null, "imported": true, "exploratory": false, "size": null, "temperature": null, "max_tokens": null, "system": null, "examples": [], "effort": null, "top_p": null, "seed": null, "context": null, "extra": {}, "base_url": null, "key_variable": null, "concurrency": null, "timeout": 300, "time_limit": null, "retries": 8, "stream": null, "local": null, "price": null, "watts": null}');
CREATE TABLE tries (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        sitting INTEGER, status TEXT NOT NULL, response TEXT NOT NULL, reasoning TEXT, finish_reason TEXT,
        version TEXT, input_tokens INTEGER, output_tokens INTEGER, cached_tokens INTEGER,
        reasoning_tokens INTEGER, cost REAL, seconds REAL, date TEXT, error TEXT,
        imported INTEGER NOT NULL, notes TEXT, request TEXT, raw TEXT
    );
INSERT INTO "tries" VALUES(1,'recogido','densidad',1,1,'error','',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1.80389020000006894406e-02,'2026-12-25T09:45:16.140+00:00','HTTP 503: synthetic overload.',0,NULL,'{"model": "synthetic", "stream": true, "stream_options": {"include_usage": true}, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "Viven 50000 personas en 7 km². ¿Cuántas por km²?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','{"error": {"message": "synthetic overload"}}');
INSERT INTO "tries" VALUES(2,'recogido','doble',1,1,'ok','Lo razono así.

Respuesta final: 42','Pienso un poco.','stop','synthetic-1',48,17,NULL,NULL,NULL,1.74455669999815654591e-02,'2026-12-25T09:45:16.142+00:00',NULL,0,NULL,'{"model": "synthetic", "stream": true, "stream_options": {"include_usage": true}, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "¿Cuál es el doble de 21?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"role": "assistant", "reasoning_content": "Pienso un poco."}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Lo razono as\u00ed.\n\n"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Respuesta final: "}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "42"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [], "usage": {"prompt_tokens": 48, "completion_tokens": 17, "total_tokens": 65}}

data: [DONE]

');
INSERT INTO "tries" VALUES(3,'recogido','capital',1,1,'ok','Lo razono así.

Respuesta final: Bogotá','Pienso un poco.','stop','synthetic-1',48,17,NULL,NULL,NULL,0.0211384600000315,'2026-12-25T09:45:16.142+00:00',NULL,0,NULL,'{"model": "synthetic", "stream": true, "stream_options": {"include_usage": true}, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "¿Cuál es la capital de Colombia?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"role": "assistant", "reasoning_content": "Pienso un poco."}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Lo razono as\u00ed.\n\n"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Respuesta final: "}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Bogot\u00e1"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [], "usage": {"prompt_tokens": 48, "completion_tokens": 17, "total_tokens": 65}}

data: [DONE]

');
INSERT INTO "tries" VALUES(4,'recogido','orden',1,1,'ok','Lo razono así.

Respuesta final: Cali, Quito, Lima','Pienso un poco.','stop','synthetic-1',48,17,NULL,NULL,NULL,2.4807958999986112758e-02,'2026-12-25T09:45:16.143+00:00',NULL,0,NULL,'{"model": "synthetic", "stream": true, "stream_options": {"include_usage": true}, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "Ordena de norte a sur: Lima, Quito, Cali.\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"role": "assistant", "reasoning_content": "Pienso un poco."}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Lo razono as\u00ed.\n\n"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Respuesta final: "}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Cali, Quito, Lima"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [], "usage": {"prompt_tokens": 48, "completion_tokens": 17, "total_tokens": 65}}

data: [DONE]

');
INSERT INTO "tries" VALUES(5,'recogido','letra',1,1,'ok','Lo razono así.

Respuesta final: B','Pienso un poco.','stop','synthetic-1',48,17,NULL,NULL,NULL,1.53494070000306237488e-02,'2026-12-25T09:45:16.160+00:00',NULL,0,NULL,'{"model": "synthetic", "stream": true, "stream_options": {"include_usage": true}, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "¿Qué río pasa por Sevilla? A) Ebro B) Guadalquivir C) Tajo\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"role": "assistant", "reasoning_content": "Pienso un poco."}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Lo razono as\u00ed.\n\n"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Respuesta final: "}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "B"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [], "usage": {"prompt_tokens": 48, "completion_tokens": 17, "total_tokens": 65}}

data: [DONE]

');
INSERT INTO "tries" VALUES(6,'recogido','alerta',1,1,'ok','Lo razono así.

Respuesta final: La sombra','Pienso un poco.','stop','synthetic-1',48,17,NULL,NULL,NULL,1.21764099999950303754e-02,'2026-12-25T09:45:16.165+00:00',NULL,0,NULL,'{"model": "synthetic", "stream": true, "stream_options": {"include_usage": true}, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "¿Qué importa más en una plaza?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"role": "assistant", "reasoning_content": "Pienso un poco."}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Lo razono as\u00ed.\n\n"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Respuesta final: "}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "La sombra"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [], "usage": {"prompt_tokens": 48, "completion_tokens": 17, "total_tokens": 65}}

data: [DONE]

');
INSERT INTO "tries" VALUES(7,'recogido','circulo',1,1,'ok','Lo razono así.

Respuesta final: 7\pi','Pienso un poco.','stop','synthetic-1',48,17,NULL,NULL,NULL,8.83996800001796145807e-03,'2026-12-25T09:45:16.169+00:00',NULL,0,NULL,'{"model": "synthetic", "stream": true, "stream_options": {"include_usage": true}, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "¿Cuánto mide una circunferencia de diámetro 7?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"role": "assistant", "reasoning_content": "Pienso un poco."}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Lo razono as\u00ed.\n\n"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Respuesta final: "}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "7\\pi"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [], "usage": {"prompt_tokens": 48, "completion_tokens": 17, "total_tokens": 65}}

data: [DONE]

');
INSERT INTO "tries" VALUES(8,'recogido','desigualdad',1,1,'ok','Lo razono así.

Respuesta final: x > 3','Pienso un poco.','stop','synthetic-1',48,17,NULL,NULL,NULL,0.00528684300002169,'2026-12-25T09:45:16.176+00:00',NULL,0,NULL,'{"model": "synthetic", "stream": true, "stream_options": {"include_usage": true}, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "Resuelve 2x - 6 > 0.\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"role": "assistant", "reasoning_content": "Pienso un poco."}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Lo razono as\u00ed.\n\n"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Respuesta final: "}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "x > 3"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [], "usage": {"prompt_tokens": 48, "completion_tokens": 17, "total_tokens": 65}}

data: [DONE]

');
INSERT INTO "tries" VALUES(9,'recogido','densidad',1,1,'ok','Lo razono así.

Respuesta final: 7143','Pienso un poco.','stop','synthetic-1',48,17,NULL,NULL,NULL,5.46737900003790855407e-03,'2026-12-25T09:45:16.404+00:00',NULL,0,NULL,'{"model": "synthetic", "stream": true, "stream_options": {"include_usage": true}, "temperature": 0.2, "max_tokens": 4000, "messages": [{"role": "user", "content": "Viven 50000 personas en 7 km². ¿Cuántas por km²?\n\nPuedes razonar por escrito. Termina con una línea de esta forma, sin nada después del valor:\nRespuesta final: <valor>"}]}','data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"role": "assistant", "reasoning_content": "Pienso un poco."}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Lo razono as\u00ed.\n\n"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "Respuesta final: "}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {"content": "7143"}}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}

data: {"object": "chat.completion.chunk", "model": "synthetic-1", "choices": [], "usage": {"prompt_tokens": 48, "completion_tokens": 17, "total_tokens": 65}}

data: [DONE]

');
INSERT INTO "tries" VALUES(10,'importado','densidad',1,NULL,'ok','Respuesta final: 7143',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,'{"fuente": "sintética"}',NULL,NULL);
INSERT INTO "tries" VALUES(11,'importado','doble',1,NULL,'ok','Respuesta final: 43',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,'{"fuente": "sintética"}',NULL,NULL);
INSERT INTO "tries" VALUES(12,'importado','capital',1,NULL,'ok','Respuesta final: Medellín',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,'{"fuente": "sintética"}',NULL,NULL);
INSERT INTO "tries" VALUES(13,'importado','orden',1,NULL,'ok','Respuesta final: Lima, Quito, Cali',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,'{"fuente": "sintética"}',NULL,NULL);
INSERT INTO "tries" VALUES(14,'importado','letra',1,NULL,'ok','Respuesta final: B',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,'{"fuente": "sintética"}',NULL,NULL);
INSERT INTO "tries" VALUES(15,'importado','alerta',1,NULL,'ok','Respuesta final: Los bancos',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,'{"fuente": "sintética"}',NULL,NULL);
INSERT INTO "tries" VALUES(16,'importado','circulo',1,NULL,'ok','Respuesta final: 14\pi',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,'{"fuente": "sintética"}',NULL,NULL);
INSERT INTO "tries" VALUES(17,'importado','desigualdad',1,NULL,'ok','Respuesta final: x > 5',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,'{"fuente": "sintética"}',NULL,NULL);
CREATE UNIQUE INDEX one_final_reply ON tries (subject, item, attempt)
        WHERE status IN ('ok', 'truncated', 'refused')
    ;
COMMIT;
