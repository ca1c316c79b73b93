#!/usr/bin/python3
"""A whole Rollroom client, from the schema alone. docs/clients.md says how to run it.

Type up, down, left, right, ok, back or menu. With --auto it plays both sides of a game, and exits.
"""
import asyncio
import os
import random
import secrets
import sys
import threading

import websockets
from rollroom.v1 import envelope_pb2 as wire, input_pb2 as inputs, table_pb2 as tables, view_pb2 as views

URL = os.environ.get("ROLLROOM_URL", "ws://localhost:8080/ws")
PHASES = {"+": inputs.KEY_PHASE_DOWN, "=": inputs.KEY_PHASE_REPEAT, "-": inputs.KEY_PHASE_UP}


class Client:
    def __init__(self, auto: bool) -> None:
        self.auto, self.token, self.seq, self.failures = auto, "", 0, 0
        self.socket, self.view = None, views.View()

    async def send(self, **kind: object) -> None:
        await self.socket.send(wire.ClientMessage(**kind).SerializeToString())

    async def input(self, **kind: object) -> None:
        self.seq += 1
        await self.send(input=inputs.Input(seq=self.seq, screen=self.view.screen.id, revision=self.view.focus.revision, **kind))

    async def type(self, word: str) -> None:
        button = dict(inputs.Button.items()).get("BUTTON_" + word.lstrip("+=-").upper())
        if button and self.socket and self.socket.open:
            await self.input(key=inputs.Key(button=button, phase=PHASES.get(word[0], inputs.KEY_PHASE_PRESS)))

    def draw(self) -> None:
        screen, table = self.view.screen, self.view.table
        print("\n==", screen.title.text, *(die.piece for die in table.dice if not die.spent), self.view.focus.cursor)
        rows = [f"{'>' if i == screen.focused_row else ' '} {row.label.text} {row.value.text}" for i, row in enumerate(screen.rows)]
        texts = [text.text for text in screen.body] + [screen.invitation.code, screen.notice.text, screen.prompt.text]
        print(*filter(None, [*table.board.rows, *rows, *texts]), sep="\n", flush=True)

    async def play(self) -> None:
        """Click a choice, a capture if there is one. Any click also rolls, or hands the turn over."""
        view = self.view
        await asyncio.sleep(0.75 if view.table.phase == tables.PHASE_BLOCKED else 0.015)  # OK's guard; the rate limit
        if not view.HasField("table"):
            return await self.input(create=inputs.Create(mode=tables.MODE_HOT_SEAT))
        choices = [choice for choice in view.choices if choice.mark == views.MARK_CAPTURE] or view.choices
        square = random.choice(choices).square if choices else "a1"
        await self.input(point=inputs.Point(row=0) if view.screen.rows else inputs.Point(square=square))

    async def listen(self) -> None:
        """Run one connection, until the game that it plays by itself is over."""
        self.seq = 0
        await self.send(hello=wire.Hello(token=self.token, client="Python example"))
        while not (self.auto and self.view.table.HasField("result")):
            message = wire.ServerMessage.FromString(await asyncio.wait_for(self.socket.recv(), timeout=15))
            kind = message.WhichOneof("kind")
            if kind == "welcome":
                self.token = message.welcome.token or self.token
                continue
            if kind == "heartbeat":
                await self.send(heartbeat=message.heartbeat)
                continue
            if kind == "view":
                self.view, self.failures = message.view, 0
                if self.view.wants_seed:
                    await self.send(seed=wire.Seed(commitment=self.view.table.commitment, text=secrets.token_hex(16)))
            elif kind == "focus":
                self.view.focus.CopyFrom(message.focus)
            if kind:
                self.draw()
            if self.auto and message.answered == self.seq and not self.view.table.HasField("result"):
                await self.play()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()

        def read_keys() -> None:
            for line in open(0, buffering=1, closefd=False):
                asyncio.run_coroutine_threadsafe(self.type(line.strip()), loop)

        threading.Thread(target=read_keys, daemon=True).start()
        while True:
            try:
                async with websockets.connect(URL, subprotocols=["rollroom.v1"], close_timeout=1) as self.socket:
                    return await self.listen()
            except websockets.ConnectionClosed as closed:
                if 4000 <= closed.code <= 4099:
                    sys.exit(f"The server closed the connection: {closed.reason}")
            except (OSError, asyncio.TimeoutError, websockets.InvalidHandshake) as failure:
                print("No connection:", repr(failure), file=sys.stderr)
            self.failures += 1
            await asyncio.sleep(min(0.1 * 2**self.failures, 5) * random.uniform(0.5, 1))


if __name__ == "__main__":
    asyncio.run(Client(auto="--auto" in sys.argv).run())
