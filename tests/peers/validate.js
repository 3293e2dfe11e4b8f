// Usage: node validate.js [SOURCE FILE.glb]...
// Fails if the Khronos validator has an error or a warning for any of the files, or for one that was made from glTF,
// anything at all, unless it has the same for the source.
"use strict";

const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

const warning = 1; // Errors are 0; information and hints are 2 and 3.

async function messagesOf(file)
{
    const beside = async (uri) => new Uint8Array(fs.readFileSync(path.join(path.dirname(file), decodeURIComponent(uri))));
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {maxIssues: 0, externalResourceFunction: beside});
    return report.issues.messages;
}

async function main(files)
{
    let failed = 0;
    for (let at = 0; at < files.length; at += 2) {
        const [source, file] = files.slice(at, at + 2);
        const isModel = /\.(glb|gltf|vrma?)$/i.test(source);
        const known = new Set(isModel ? (await messagesOf(source)).map((message) => message.code) : []);
        const faults = (await messagesOf(file)).filter((message) => (isModel || message.severity <= warning) && !known.has(message.code));
        console.log(`${faults.length ? "FAIL" : "ok  "} validator ${path.basename(file)}`);
        for (const fault of faults.slice(0, 10))
            console.log(`     ${fault.code} at ${fault.pointer}: ${fault.message}`);
        failed += faults.length ? 1 : 0;
    }
    return files.length > 0 && failed === 0;
}

main(process.argv.slice(2)).then((passed) => (process.exitCode = passed ? 0 : 1));
