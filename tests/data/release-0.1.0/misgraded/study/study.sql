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
INSERT INTO "items" VALUES(1,'inequality','Solve 2x - 6 > 0.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "x > 3", "tolerance": "exact"}','{}',NULL);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, codebook TEXT NOT NULL, started TEXT NOT NULL, locked TEXT, adjudicator TEXT
    );
CREATE TABLE sittings (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        stopped TEXT, facts TEXT NOT NULL
    );
CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "study" VALUES('fingerprint','"32d32056e05e6d5a72eaf8f152c73b568e31a1d5b12e40a04b613fa6252c1d45"');
INSERT INTO "study" VALUES('options','{}');
INSERT INTO "study" VALUES('protocol','"bank"');
INSERT INTO "study" VALUES('language','"en"');
INSERT INTO "study" VALUES('seed','"292669133696781149090277426627942054308"');
INSERT INTO "study" VALUES('seed_is_secret','true');
INSERT INTO "study" VALUES('salt','"28eaf90eeeb37aa3b5511af720cf20b2"');
INSERT INTO "study" VALUES('seal','"acd00efc7bf3bd270526fcaeed7c6a1c85db02e695a1113d820ff7ab01d40aca"');
INSERT INTO "study" VALUES('sealed_at','"2026-12-25T09:45:16.951+00:00"');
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
INSERT INTO "tries" VALUES(1,'synthetic-a','inequality',1,NULL,'ok','Final answer: x > 3',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(2,'synthetic-b','inequality',1,NULL,'ok','Final answer: x < 3',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
CREATE UNIQUE INDEX one_final_reply ON tries (subject, item, attempt)
        WHERE status IN ('ok', 'truncated', 'refused')
    ;
COMMIT;
