"""A request for a chat completion, as far as it is served. Training examples have the same shape."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field


class Refusal(ValueError):
    """The request is at fault."""


class Text(BaseModel):
    type: Literal["text"]
    text: str


class Address(BaseModel):
    url: str


class Picture(BaseModel):
    type: Literal["image_url"]
    image_url: Address


class Message(BaseModel):
    role: Literal["system", "user", "assistant"]
    content: str | list[Annotated[Text | Picture, Field(discriminator="type")]]

    @property
    def text(self) -> str:
        if isinstance(self.content, str):
            return self.content
        return "".join(part.text for part in self.content if isinstance(part, Text))

    @property
    def pictures(self) -> list[str]:
        return [part.image_url.url for part in self.content if isinstance(part, Picture)]


class Shape(BaseModel):
    type: str
    properties: dict[str, "Shape"] = {}
    enum: list[str] | None = Field(None, min_length=1, max_length=100)
    max_length: int | None = Field(None, alias="maxLength", ge=0)


class Named(BaseModel):
    shape: Shape = Field(alias="schema")


class Format(BaseModel):
    type: Literal["json_schema"]
    json_schema: Named


class Request(BaseModel):
    messages: list[Message] = Field(min_length=1)
    response_format: Format | None = None
    max_tokens: int = Field(256, ge=1)
    temperature: float = Field(0, ge=0, le=2)
    seed: int = 0
    stream: Literal[False] = False
    n: Literal[1] = 1
