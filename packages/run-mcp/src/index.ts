export { createMcpServer, serveOnStdio } from "./create-mcp-server.js";
