"""Rooms in which a class follows a presenter, with the questions asked there and the votes."""

import json
import re
import secrets
import threading
import time
from typing import Any, NamedTuple

from cachetools import TTLCache
from sqlalchemy import Connection, Integer, String, bindparam, delete, func, insert, select, update

from search.given import plain
from webapp.storage.database import Database
from webapp.storage.runs import key_of
from webapp.storage.tables import questions, rooms, votes

_LETTERS, _LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 5  # none that looks like another
_FRESH_SECONDS = 0.2  # for which a room is believed, since another server may have changed it

# Built once, because a whole class runs them in the same second.
_CODE, _NUMBER, _VOTER = (
    bindparam("room", type_=String),
    bindparam("question", type_=Integer),
    bindparam("voter", type_=String),
)
_VOTES = select(votes.c.session, votes.c.node).where(votes.c.code == _CODE, votes.c.number == _NUMBER)
_WHILE_OPEN = select(questions.c.code, questions.c.number, _VOTER, bindparam("choice", type_=Integer)).where(
    questions.c.code == _CODE, questions.c.number == _NUMBER, ~questions.c.revealed
)


class Room(NamedTuple):
    code: str
    owner: str
    query: str
    view_state: str
    question: int | None
    hide_next: bool
    version: int


class Question(NamedTuple):
    number: int
    query: str
    step: int
    options: dict[int, str]
    answer: int
    revealed: bool


def read_code(typed: str) -> str:
    """As it is stored, or empty if it cannot be a code."""
    code = re.sub(r"[\s-]", "", plain(typed)).upper()
    return code if re.fullmatch(f"[{_LETTERS}]{{{_LENGTH}}}", code) else ""


class Rooms:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._select = select(*(rooms.c[name] for name in Room._fields))
        self._recent_states: TTLCache[str, tuple[Room | None, Question | None]] = TTLCache(
            1000, _FRESH_SECONDS
        )
        self._final_votes: TTLCache[tuple[str, int], dict[str, int]] = TTLCache(100, ttl=5)
        self._lock = threading.Lock()
        cast = database.upsert(votes).from_select(list(votes.c.keys()), _WHILE_OPEN)
        change = cast.on_conflict_do_update(
            index_elements=list(votes.primary_key), set_={"node": cast.excluded.node}
        )
        self._vote = change.returning(votes.c.node)

    def open(self, owner: str, query: str, view_state: str) -> str:
        while True:
            code = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
            row = {
                "code": code,
                "owner": owner,
                "query": query,
                "view_state": view_state,
                "hide_next": False,
                "version": 1,
                "updated": time.time(),
            }
            new = self._database.upsert(rooms).values(row).on_conflict_do_nothing().returning(rooms.c.code)
            with self._database.writing() as connection:
                if connection.scalar(new):
                    return code

    def find(self, code: str) -> Room | None:
        row = self._rows(self._select.where(rooms.c.code == code))
        return Room(*row[0]) if row else None

    def owned_by(self, session: str) -> list[Room]:
        mine = self._select.where(rooms.c.owner == session).order_by(rooms.c.updated.desc()).limit(8)
        return [Room(*row) for row in self._rows(mine)]

    def recent_state(self, code: str) -> tuple[Room | None, Question | None]:
        """A room and its question as they were a moment ago: a whole class's polls cost one query."""
        with self._lock:
            found = self._recent_states.get(code)
        if found is None:
            room = self.find(code)
            found = room, self.question(room) if room else None
            if room:
                with self._lock:
                    self._recent_states[code] = found
        return found

    def is_unchanged(self, code: str, version: int) -> bool:
        """Whether a room is known to be at this version, without asking the database."""
        with self._lock:
            room, _ = self._recent_states.get(code, (None, None))
        return room is not None and room.version == version

    def close(self, code: str) -> None:
        with self._database.writing() as connection:
            for table in (votes, questions, rooms):
                connection.execute(delete(table).where(table.c.code == code))
        with self._lock:
            self._recent_states.pop(code, None)

    def show(self, room: Room, query: str, view_state: str, keeps_question: bool) -> None:
        """Moving to another step ends the question, as revealing it does."""
        with self._database.writing() as connection:
            if not keeps_question:
                self._reveal(connection, room.code)
            self._change(
                connection,
                room.code,
                query=query,
                view_state=view_state,
                question=room.question if keeps_question else None,
            )

    def ask(self, room: Room, step: int, options: dict[int, str], answer: int) -> None:
        with self._database.writing() as connection:
            self._change(connection, room.code)  # first, so that two presses on two servers take turns
            self._reveal(connection, room.code)
            number = 1 + (
                connection.scalar(select(func.max(questions.c.number)).where(questions.c.code == room.code))
                or 0
            )
            asked = Question(number, room.query, step, options, answer, False)._asdict()
            connection.execute(
                insert(questions).values(asked | {"code": room.code, "options": json.dumps(options)})
            )
            self._change(connection, room.code, question=number, hide_next=True)

    def set_hide_next(self, code: str, hide_next: bool) -> None:
        with self._database.writing() as connection:
            self._change(connection, code, hide_next=hide_next)

    def reveal(self, code: str) -> None:
        with self._database.writing() as connection:
            self._reveal(connection, code)
            self._change(connection, code)

    def questions(self, code: str, number: int | None = None) -> list[Question]:
        wanted = select(*(questions.c[name] for name in Question._fields)).where(questions.c.code == code)
        wanted = (
            wanted.order_by(questions.c.number)
            if number is None
            else wanted.where(questions.c.number == number)
        )
        return [
            Question(*row)._replace(
                options={int(node): label for node, label in json.loads(row.options).items()}
            )
            for row in self._rows(wanted)
        ]

    def question(self, room: Room) -> Question | None:
        return next(iter(self.questions(room.code, room.question)), None) if room.question else None

    def vote(self, code: str, number: int, session: str, node: int) -> bool:
        """False if the question has been revealed."""
        with self._database.writing() as connection:
            cast = {"room": code, "question": number, "voter": session, "choice": node}
            return connection.execute(self._vote, cast).first() is not None

    def vote_of(self, code: str, question: Question, session: str) -> int | None:
        asked: dict[str, object] = {"room": code, "question": question.number}
        if not question.revealed:
            return next(
                (row.node for row in self._rows(_VOTES.where(votes.c.session == session), asked)), None
            )
        with self._lock:
            final = self._final_votes.get((code, question.number))
        if final is None:
            final = dict(self._rows(_VOTES, asked))
            with self._lock:
                self._final_votes[code, question.number] = final
        return final.get(session)

    def tally(self, code: str, number: int) -> dict[int, int]:
        counted = select(votes.c.node, func.count()).where(votes.c.code == code, votes.c.number == number)
        return dict(self._rows(counted.group_by(votes.c.node)))

    def new_key(self, code: str) -> str:
        """The secret of a private link. It works once, and an earlier one stops working."""
        key = secrets.token_urlsafe(24)
        with self._database.writing() as connection:
            connection.execute(update(rooms).where(rooms.c.code == code).values(key=key_of(key)))
        return key

    def hand_over(self, code: str, key: str, session: str) -> bool:
        taking = (
            update(rooms)
            .where(rooms.c.code == code, rooms.c.key == key_of(key))
            .values(owner=session, key=None)
        )
        with self._database.writing() as connection:
            return connection.execute(taking).rowcount == 1

    def _rows(self, query: Any, values: dict[str, object] | None = None) -> list[Any]:
        with self._database.engine.connect() as connection:
            return list(connection.execute(query, values))

    def _reveal(self, connection: Connection, code: str) -> None:
        connection.execute(
            update(questions).where(questions.c.code == code, ~questions.c.revealed).values(revealed=True)
        )

    def _change(self, connection: Connection, code: str, **values: object) -> None:
        changes = values | {"version": rooms.c.version + 1, "updated": time.time()}
        connection.execute(update(rooms).where(rooms.c.code == code).values(changes))
        with self._lock:
            self._recent_states.pop(code, None)
