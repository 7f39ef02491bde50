// Reads lines of {event, base64}. For each, prints the event as the official codec encodes it and
// the bytes as it decodes them.
import { readFileSync } from "node:fs";
import { decode, encode } from "@ag-ui/proto";

for (const line of readFileSync(0, "utf8").split("\n")) {
  const { event, base64 } = JSON.parse(line);
  const encoded = Buffer.from(encode(event)).toString("base64");
  console.log(JSON.stringify({ encoded, decoded: decode(Buffer.from(base64, "base64")) }));
}
