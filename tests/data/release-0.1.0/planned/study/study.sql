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
INSERT INTO "errata" VALUES(1,'q2','{"truth": "4", "tolerance": "exact"}','Synthetic erratum: twice 2 is 4.','2026-12-25T09:45:17.408+00:00');
CREATE TABLE items (
        position INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, prompt TEXT NOT NULL,
        key TEXT NOT NULL, tags TEXT NOT NULL, seconds REAL
    );
INSERT INTO "items" VALUES(1,'q1','What is twice 1?

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "2", "tolerance": "exact"}','{}',NULL);
INSERT INTO "items" VALUES(2,'q2','What is twice 2?

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "5", "tolerance": "exact"}','{}',NULL);
INSERT INTO "items" VALUES(3,'q3','What is twice 3?

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "6", "tolerance": "exact"}','{}',NULL);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, codebook TEXT NOT NULL, started TEXT NOT NULL, locked TEXT, adjudicator TEXT
    );
CREATE TABLE sittings (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        stopped TEXT, facts TEXT NOT NULL
    );
CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "study" VALUES('fingerprint','"b2f665f562373a92019bbe59c43894386f803fa845098192c6a370cbbdd7cb87"');
INSERT INTO "study" VALUES('options','{}');
INSERT INTO "study" VALUES('protocol','"bank"');
INSERT INTO "study" VALUES('language','"en"');
INSERT INTO "study" VALUES('seed','"126388647995875816776311610508982957230"');
INSERT INTO "study" VALUES('seed_is_secret','true');
INSERT INTO "study" VALUES('salt','"b4685fdb41e7841e14d06de5916ec0af"');
INSERT INTO "study" VALUES('seal','"40f8bdef95c1750d04bc951419888b53352dce5a4ab6639594f3f43dc211c2c7"');
INSERT INTO "study" VALUES('sealed_at','"2026-12-25T09:45:17.390+00:00"');
INSERT INTO "study" VALUES('sealed_by','"0.1.0"');
INSERT INTO "study" VALUES('key_energy','{}');
CREATE TABLE subjects (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, settings TEXT NOT NULL);
INSERT INTO "subjects" VALUES(1,'waiting','{"name": "waiting", "model": "openai-compatible:synthetic", "imported": false, "exploratory": false, "size": null, "temperature": 0.2, "max_tokens": 4000, "system": null, "examples": [], "effort": null, "top_p": null, "seed": null, "context": null, "extra": {}, "base_url": "http://127.0.0.1:43201/v1", "key_variable": null, "concurrency": null, "timeout": 300.0, "time_limit": null, "retries": 8, "stream": null, "local": null, "price": null, "watts": null}');
CREATE TABLE tries (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, item TEXT NOT NULL, attempt INTEGER NOT NULL,
        sitting INTEGER, status TEXT NOT NULL, response TEXT NOT NULL, reasoning TEXT, finish_reason TEXT,
        version TEXT, input_tokens INTEGER, output_tokens INTEGER, cached_tokens INTEGER,
        reasoning_tokens INTEGER, cost REAL, seconds REAL, date TEXT, error TEXT,
        imported INTEGER NOT NULL, notes TEXT, request TEXT, raw TEXT
    );
CREATE UNIQUE INDEX one_final_reply ON tries (subject, item, attempt)
        WHERE status IN ('ok', 'truncated', 'refused')
    ;
COMMIT;
