import { expect, it } from "vitest";
import { isLoopback, sheetOf } from "./links.ts";

it("tells an address that only this computer can reach", () => {
  const near = ["localhost:8420", "127.0.0.1", "127.8.0.1:80", "[::1]:8420", "0.0.0.0:8420", "moot.localhost"];
  const far = ["192.168.1.20:8420", "moot.example.org", "localhost.example.org", "127.example.org"];
  expect([...near, ...far].filter((host) => isLoopback(`http://${host}/r/a#t=b`))).toEqual(near);
});

it("writes a sheet in which every name stays text", () => {
  expect(sheetOf([["=1+1", 'Zoë "Z", Jr']])).toBe(`\ufeff"'=1+1","Zoë ""Z"", Jr"\r\n`);
});
