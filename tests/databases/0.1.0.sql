-- A SQLite database as Searchlab 0.1.0 wrote it, at migration v4. Its secret signs only the test's cookies.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('4');
CREATE TABLE answers (
	session VARCHAR(32) NOT NULL, 
	exercise VARCHAR(64) NOT NULL, 
	question VARCHAR(48) NOT NULL, 
	first TEXT NOT NULL, 
	latest TEXT NOT NULL, 
	PRIMARY KEY (session, exercise, question)
);
INSERT INTO "answers" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','ffb9df46b940bb0ded8ff930cd741a34000a359d4c1d5ed0f9f590bcd3f8c3e8','2-next','["1"]','["1"]');
INSERT INTO "answers" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','ffb9df46b940bb0ded8ff930cd741a34000a359d4c1d5ed0f9f590bcd3f8c3e8','3-next','["4"]','["2"]');
INSERT INTO "answers" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','314a6b49660562c305aaf89d981ea92f18a3437a693de65b674b6dacfcebfbe1','uses','["1"]','["1"]');
CREATE TABLE exercises (
	session VARCHAR(32) NOT NULL, 
	exercise VARCHAR(64) NOT NULL, 
	"query" TEXT NOT NULL, 
	updated FLOAT NOT NULL, 
	PRIMARY KEY (session, exercise)
);
INSERT INTO "exercises" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','ffb9df46b940bb0ded8ff930cd741a34000a359d4c1d5ed0f9f590bcd3f8c3e8','problem=tiles&start=203184765&goal=123804765&algorithm=global&f=g%2Bh&heuristic=misplaced-blank&moves=LDRU&ties=oldest&repeats=reopen&goal-test=select&node-limit=1000000&ask=next&tie-rule=stated&from=0&steps=12',1.7988630192052116394e+09);
INSERT INTO "exercises" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','314a6b49660562c305aaf89d981ea92f18a3437a693de65b674b6dacfcebfbe1','lessons',1.79886301920631313324e+09);
CREATE TABLE questions (
	code VARCHAR(8) NOT NULL, 
	number INTEGER NOT NULL, 
	"query" TEXT NOT NULL, 
	step BIGINT NOT NULL, 
	options TEXT NOT NULL, 
	answer BIGINT NOT NULL, 
	revealed BOOLEAN NOT NULL, 
	PRIMARY KEY (code, number)
);
INSERT INTO "questions" VALUES('8BVPM',1,'problem=tiles&start=203184765&goal=123804765&algorithm=global&f=g%2Bh&heuristic=misplaced-blank&moves=LDRU&ties=oldest&repeats=reopen&goal-test=select&node-limit=1000000',3,'{"2": "S2", "3": "S3", "4": "S4"}',2,1);
INSERT INTO "questions" VALUES('8BVPM',2,'problem=tiles&start=203184765&goal=123804765&algorithm=global&f=g%2Bh&heuristic=misplaced-blank&moves=LDRU&ties=oldest&repeats=reopen&goal-test=select&node-limit=1000000',4,'{"3": "S3", "4": "S4", "5": "S5", "6": "S6", "7": "S7"}',4,0);
CREATE TABLE rooms (
	code VARCHAR(8) NOT NULL, 
	owner VARCHAR(32) NOT NULL, 
	"key" VARCHAR(64), 
	"query" TEXT NOT NULL, 
	place TEXT NOT NULL, 
	question INTEGER, 
	veiled BOOLEAN NOT NULL, 
	version BIGINT NOT NULL, 
	updated FLOAT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "rooms" VALUES('8BVPM','87c26c71ae3d70ffd8a44fff9955ec59','7d662c45f12926102ca8b5dbd938a2fdb64659af80735f1d78739515ad64f313','problem=tiles&start=203184765&goal=123804765&algorithm=global&f=g%2Bh&heuristic=misplaced-blank&moves=LDRU&ties=oldest&repeats=reopen&goal-test=select&node-limit=1000000','step=3',2,1,7,1.79886301931366848946e+09);
CREATE TABLE runs (
	session VARCHAR(32) NOT NULL, 
	setup VARCHAR(64) NOT NULL, 
	"query" TEXT NOT NULL, 
	step BIGINT NOT NULL, 
	reached BIGINT NOT NULL, 
	updated FLOAT NOT NULL, 
	PRIMARY KEY (session, setup)
);
INSERT INTO "runs" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','6adbaed6de4e82083812010b23685887a992a4931eb1afebfb4dfdccf094ef41','problem=tiles&start=203184765&goal=123804765&algorithm=global&f=g%2Bh&heuristic=misplaced-blank&moves=LDRU&ties=oldest&repeats=reopen&goal-test=select&node-limit=1000000',2,4,1.79886301903533387184e+09);
INSERT INTO "runs" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','3160568ead72bd8d6e919c3c033d72ab5359a500c07e99a7e1132114ea01a7de','problem=graph&source=start+%E7%94%B2%0Agoal+%22B+%3CC%3E%22%0A%E7%94%B2+-%3E+A+0.5%0AA+--+%22B+%3CC%3E%22+2%0A%E7%94%B2+-%3E+%22B+%3CC%3E%22+3%0Ah+A+1&algorithm=choose&choices=0,2&heuristic=h&successors=listed&ties=oldest&repeats=reopen&goal-test=select&node-limit=1000000',2,2,1.79886301904816675186e+09);
INSERT INTO "runs" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','5471a8f8b47a00466bbf7fbad9c470a544d301a26b6aab0e4891e8ecd96db4bc','problem=river&pairs=3&boat=2&algorithm=idastar&heuristic=%28m+%2B+c%29+/+2&ties=oldest&repeats=path&goal-test=select&node-limit=1000000',6,6,1.79886301909618258476e+09);
INSERT INTO "runs" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','3972e2695e5cfca8c35779b86cc9bc200ff0f0153b09b07d948e121e5e044481','problem=grid&source-id=f87e23cdbbe6f5b506b5d3150ea758ce&start=0,0&goal=59,59&diagonal=no-corners&algorithm=astar&heuristic=octile&ties=oldest&repeats=reopen&goal-test=select&node-limit=1000000',3,3,1.79886301912128281593e+09);
INSERT INTO "runs" VALUES('cd309b75d949a2cf2ec98cf7b10e7a1a','077c9c03dc4a9d0c785943194161880e724b7cbb5ecd4496325b1b2490f33a3d','problem=grid&source-id=674a932e561509eda9451294268a3c89&start=0,0&goal=60,60&diagonal=no-corners&algorithm=astar&heuristic=octile&ties=oldest&repeats=reopen&goal-test=select&node-limit=1000000',4,4,1.79886301918352437019e+09);
INSERT INTO "runs" VALUES('87c26c71ae3d70ffd8a44fff9955ec59','6adbaed6de4e82083812010b23685887a992a4931eb1afebfb4dfdccf094ef41','problem=tiles&start=203184765&goal=123804765&algorithm=global&f=g%2Bh&heuristic=misplaced-blank&moves=LDRU&ties=oldest&repeats=reopen&goal-test=select&node-limit=1000000',3,3,1.79886301930025053024e+09);
CREATE TABLE secrets (
	name VARCHAR(32) NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('cookies','73b411c72772e5c7fef284f731d80c886ec01271b1b95cf8e16d718aa39f7918');
CREATE TABLE sources (
	id VARCHAR(32) NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	owner VARCHAR(32) NOT NULL, 
	expires FLOAT, 
	size INTEGER NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "sources" VALUES('f87e23cdbbe6f5b506b5d3150ea758ce','grid','cd309b75d949a2cf2ec98cf7b10e7a1a',NULL,278,X'7801EDD2A10D00300C0341DE61B2FF78C58F5E0DED8759B2C92933FB3BFBE94CE347BDC00253819E448958088C1E9A0253221602A387A6C0948885C0E8A12930256221307A68FA11EC02BD0E894D');
INSERT INTO "sources" VALUES('674a932e561509eda9451294268a3c89','grid','cd309b75d949a2cf2ec98cf7b10e7a1a',1.80154141918019151688e+09,278,X'7801EDD2A111002010C4404F31D77F79C8D80CD8A04EE4CD0EDBC73B1FB75BD72F7CA9A5E605FA2DDE8A32352CFC4ACD5B51A686855FA9792BCAD4B0F02B356F45991A167EA5E6AD282F645A9F15');
CREATE TABLE votes (
	code VARCHAR(8) NOT NULL, 
	number INTEGER NOT NULL, 
	session VARCHAR(32) NOT NULL, 
	node BIGINT NOT NULL, 
	PRIMARY KEY (code, number, session)
);
INSERT INTO "votes" VALUES('8BVPM',1,'cd309b75d949a2cf2ec98cf7b10e7a1a',4);
INSERT INTO "votes" VALUES('8BVPM',2,'cd309b75d949a2cf2ec98cf7b10e7a1a',4);
CREATE INDEX ix_sources_expires ON sources (expires);
CREATE INDEX ix_exercises_updated ON exercises (updated);
COMMIT;
