"""One caller's live stream."""

import json
from contextlib import ExitStack, suppress
from typing import Any

import anyio
from anyio import to_thread
from starlette.websockets import WebSocket, WebSocketDisconnect

from giati.audio.raw import Pcm
from giati.audio.sound_file import check_rate
from giati.base.errors import InputError
from giati.service.interpreter import Answer, Interpreters, is_true
from giati.service.limits import Limits

_LEAST_SECONDS = 0.1  # less is not worth a trip to the recogniser


class Call:
    """What a caller's messages are answered with. Its methods block, so run in a thread."""

    def __init__(self, interpreters: Interpreters, options: Any) -> None:
        if not (rate := options.get("rate", "16000")).isdecimal() or len(rate) > 9:
            raise InputError("rate must be a number of samples a second")
        check_rate(int(rate))
        self._interpreters, self._pcm = interpreters, Pcm(int(rate))
        self._speak, self._stack = is_true(options.get("speak")), ExitStack()
        self._seconds, self._shown = 0.0, ""
        # Only the first speaker must have a voice: a turn must not end the conversation.
        interpreters.pick(options.get("direction"), self._speak)
        self._begin(options.get("direction"))

    def hear(self, data: bytes, is_last: bool = False) -> list[Answer]:
        self._pcm.add(data)
        if self._pcm.seconds < _LEAST_SECONDS and not is_last:
            return []
        audio, listener = self._pcm.take(), self._listener
        self._seconds += audio.seconds
        answers = [
            {
                **self._interpreter.of_speech([each], self._speak),
                "type": "final",
                "direction": self._direction,
                "start": round(self._origin + each.start, 2),
                "end": round(self._origin + each.end, 2),
                "detected": round(self._seconds, 3),
            }
            for each in (listener.finish(audio) if is_last else listener.feed(audio, peek=True))
        ]
        for answer in answers:
            del answer["segments"]
        if self._shown != listener.partial and listener.partial:
            draft = self._interpreter.speech.draft(listener.partial)
            answers.append({"type": "partial", "source": draft.source, "translation": draft.text})
        self._shown = listener.partial
        return answers

    def obey(self, text: str) -> list[Answer]:
        try:
            order = json.loads(text)
        except (ValueError, RecursionError):
            order = None
        if not isinstance(order, dict) or order.get("type") not in ("end", "turn"):
            raise InputError(
                'a text message is {"type": "end"} or {"type": "turn"}; audio is binary'
            )
        answers = self.hear(b"", is_last=True)
        if order["type"] == "end":
            self._begin(self._direction)
            return [*answers, {"type": "done"}]
        other = "reverse" if self._direction == "forward" else "forward"
        self._begin(order.get("direction", other))
        return answers

    def close(self) -> None:
        self._stack.close()

    def _begin(self, direction: str | None) -> None:
        self.close()
        self._interpreter = self._interpreters.pick(direction, speak=False)
        recogniser = self._interpreter.speech.recogniser
        self._listener = self._stack.enter_context(recogniser.listen(self._pcm.rate))
        self._direction, self._origin, self._shown = direction or "forward", self._seconds, ""


async def converse(socket: WebSocket, interpreters: Interpreters, limits: Limits) -> None:
    """The next message is read only when the last is answered, so no caller can pile work up."""
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            call = await to_thread.run_sync(Call, interpreters, socket.query_params)
            try:
                await socket.send_json({"type": "ready"})
                await _relay(socket, call, limits)
            finally:
                with anyio.CancelScope(shield=True):
                    await to_thread.run_sync(call.close)
        except (InputError, ChildProcessError) as error:
            await socket.send_json({"type": "error", "message": str(error)})
            await socket.close(1008 if isinstance(error, InputError) else 1011)


async def _relay(socket: WebSocket, call: Call, limits: Limits) -> None:
    while True:
        with anyio.move_on_after(limits.idle_seconds) as waiting:
            message = await socket.receive()
        if waiting.cancelled_caught:
            raise InputError(f"nothing has arrived for {limits.idle_seconds:g} s")
        if message["type"] == "websocket.disconnect":
            return
        if (data := message.get("bytes")) is not None:
            answers = await to_thread.run_sync(call.hear, data)
        else:
            answers = await to_thread.run_sync(call.obey, message["text"])
        for answer in answers:
            await socket.send_json(answer)
