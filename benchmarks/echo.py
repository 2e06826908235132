"""The yardstick: a bare Channels consumer that sends back what it gets, for plain daphne."""

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

settings.configure()


class Echo(AsyncJsonWebsocketConsumer):
    async def receive_json(self, content):
        await self.send_json(content)


application = Echo.as_asgi()
