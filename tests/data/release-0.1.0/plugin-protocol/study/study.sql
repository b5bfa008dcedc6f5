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
CREATE TABLE items (
        position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, prompt TEXT NOT NULL,
        key TEXT NOT NULL, tags TEXT NOT NULL, seconds REAL
    );
INSERT INTO "items" VALUES(1,'Chapultepec','How many letters has Chapultepec?

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "11", "tolerance": "exact"}','{}',7.78060000357072567567e-05);
INSERT INTO "items" VALUES(2,'Tacubaya','How many letters has Tacubaya?

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "8", "tolerance": "exact"}','{}',9.2239999958110274747e-06);
INSERT INTO "items" VALUES(3,'Pino Suárez','How many letters has Pino Suárez?

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "10", "tolerance": "exact"}','{}',9.50399999055662192404e-06);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, codebook TEXT NOT NULL, started TEXT NOT NULL, locked TEXT, adjudicator TEXT
    );
CREATE TABLE sittings (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        stopped TEXT, facts TEXT NOT NULL
    );
CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "study" VALUES('fingerprint','"516b225264a0c583a34b9da101d33c17bde2a39ecf41920014256c78fe40362c"');
INSERT INTO "study" VALUES('options','{"stations": ["Chapultepec", "Tacubaya", "Pino Suárez"]}');
INSERT INTO "study" VALUES('protocol','"letters"');
INSERT INTO "study" VALUES('language','"en"');
INSERT INTO "study" VALUES('seed','"67134676834233989091492468026946434026"');
INSERT INTO "study" VALUES('seed_is_secret','true');
INSERT INTO "study" VALUES('salt','"107bd68d51939d784b92a6145cff97f1"');
INSERT INTO "study" VALUES('seal','"7cc2f73a99e38202029d8156b24e1fe361c7f9d6037ed2c9f59dc2c68fdd131a"');
INSERT INTO "study" VALUES('sealed_at','"2026-12-25T09:45:17.757+00:00"');
INSERT INTO "study" VALUES('sealed_by','"0.1.0"');
INSERT INTO "study" VALUES('key_energy','{}');
CREATE TABLE subjects (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, settings TEXT NOT NULL);
INSERT INTO "subjects" VALUES(1,'synthetic-a','{"name": "synthetic-a", "model": null, "imported": true, "exploratory": false, "size": null, "temperature": null, "max_tokens": null, "system": null, "examples": [], "effort": null, "top_p": null, "seed": null, "context": null, "extra": {}, "base_url": null, "key_variable": null, "concurrency": null, "timeout": 300, "time_limit": null, "retries": 8, "stream": null, "local": null, "price": null, "watts": null}');
INSERT INTO "subjects" VALUES(2,'synthetic-b','{"name": "synthetic-b", "model": null, "imported": true, "exploratory": false, "size": null, "temperature": null, "max_tokens": null, "system": null, "examples": [], "effort": null, "top_p": null, "seed": null, "context": null, "extra": {}, "base_url": null, "key_variable": null, "concurrency": null, "timeout": 300, "time_limit": null, "retries": 8, "stream": null, "local": null, "price": null, "watts": null}');
CREATE TABLE tries (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        sitting INTEGER, status TEXT NOT NULL, response TEXT NOT NULL, reasoning TEXT, finish_reason TEXT,
        version TEXT, input_tokens INTEGER, output_tokens INTEGER, cached_tokens INTEGER,
        reasoning_tokens INTEGER, cost REAL, seconds REAL, date TEXT, error TEXT,
        imported INTEGER NOT NULL, notes TEXT, request TEXT, raw TEXT
    );
INSERT INTO "tries" VALUES(1,'synthetic-a','Chapultepec',1,NULL,'ok','I worked it out step by step.

**Final answer: 11**',NULL,NULL,'synthetic',NULL,40,NULL,NULL,NULL,1.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(2,'synthetic-b','Chapultepec',1,NULL,'ok','Final answer: 987654',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(3,'synthetic-a','Tacubaya',1,NULL,'ok','I worked it out step by step.

**Final answer: 8**',NULL,NULL,'synthetic',NULL,41,NULL,NULL,NULL,2.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(4,'synthetic-b','Tacubaya',1,NULL,'ok','<think>Maybe 3.</think>Final answer: 8',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(5,'synthetic-a','Pino Suárez',1,NULL,'ok','I worked it out step by step.

**Final answer: 10**',NULL,NULL,'synthetic',NULL,42,NULL,NULL,NULL,3.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(6,'synthetic-b','Pino Suárez',1,NULL,'ok','I cannot work this out.',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
CREATE UNIQUE INDEX one_final_reply ON tries (subject, item, attempt)
        WHERE status IN ('ok', 'truncated', 'refused')
    ;
COMMIT;
