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
INSERT INTO "items" VALUES(1,'transit/meeting/L1/0000-c05852f3a585','Some bus lines leave together. The list h has the minutes between the buses of each.

h = 24, 89

In how many minutes do they next leave together? Give the exact value.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "2136", "tolerance": "exact", "derivation": "lcm(24, 89)"}','{"part": "fresh", "family": "transit/meeting", "level": 1, "type": "closed-form", "index": 0, "version": 1}',8.16399000029832677682e-04);
INSERT INTO "items" VALUES(2,'transit/meeting/L2/0000-ccb63a5da6ca','Some bus lines leave together. The list h has the minutes between the buses of each.

h = 16, 44, 77

In how many minutes do they next leave together? Give the exact value.

You may reason in writing. End with one line in this form, with nothing after the value:
Final answer: <value>','{"truth": "1232", "tolerance": "exact", "derivation": "lcm(16, 44, 77)"}','{"part": "fresh", "family": "transit/meeting", "level": 2, "type": "closed-form", "index": 0, "version": 1}',9.77760000182570365723e-05);
CREATE TABLE rounds (
        id INTEGER PRIMARY KEY, codebook TEXT NOT NULL, started TEXT NOT NULL, locked TEXT, adjudicator TEXT
    );
CREATE TABLE sittings (
        id INTEGER PRIMARY KEY, subject TEXT NOT NULL, started TEXT NOT NULL, ended TEXT,
        stopped TEXT, facts TEXT NOT NULL
    );
CREATE TABLE study (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "study" VALUES('fingerprint','"8b3293cfed9a4f438d73532d3ada71a533dee3163556c67a6a9719fa3ef64caf"');
INSERT INTO "study" VALUES('options','{"families": ["transit/meeting"], "levels": [1, 2], "count": 1}');
INSERT INTO "study" VALUES('protocol','"urban"');
INSERT INTO "study" VALUES('language','"en"');
INSERT INTO "study" VALUES('seed','"7"');
INSERT INTO "study" VALUES('seed_is_secret','false');
INSERT INTO "study" VALUES('salt','"90d76a7d7c8fc7c10eac1fde2311cf21"');
INSERT INTO "study" VALUES('seal','"e411194d031b58c513247dd5c504a9a2bb3d875ec0b68df5accd763909e235e9"');
INSERT INTO "study" VALUES('sealed_at','"2026-12-25T09:45:18.206+00:00"');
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
INSERT INTO "tries" VALUES(1,'synthetic-a','transit/meeting/L1/0000-c05852f3a585',1,NULL,'ok','I worked it out step by step.

**Final answer: 2136**',NULL,NULL,'synthetic',NULL,40,NULL,NULL,NULL,1.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(2,'synthetic-b','transit/meeting/L1/0000-c05852f3a585',1,NULL,'ok','Final answer: 987654',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(3,'synthetic-a','transit/meeting/L2/0000-ccb63a5da6ca',1,NULL,'ok','I worked it out step by step.

**Final answer: 1232**',NULL,NULL,'synthetic',NULL,41,NULL,NULL,NULL,2.5,NULL,NULL,1,NULL,NULL,NULL);
INSERT INTO "tries" VALUES(4,'synthetic-b','transit/meeting/L2/0000-ccb63a5da6ca',1,NULL,'ok','<think>Maybe 3.</think>Final answer: 1232',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL);
CREATE UNIQUE INDEX one_final_reply ON tries (subject, item, attempt)
        WHERE status IN ('ok', 'truncated', 'refused')
    ;
COMMIT;
