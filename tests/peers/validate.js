// Usage: node validate.js FILE.glb...
// Fails if the Khronos validator has an error or a warning for any of the files.
"use strict";

const fs = require("fs");
const path = require("path");
const validator = require("gltf-validator");

const warning = 1; // Errors are 0; information and hints are 2 and 3.

async function main(files) {
    let failed = 0;
    for (const file of files) {
        const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {maxIssues: 0});
        const faults = report.issues.messages.filter((message) => message.severity <= warning);
        console.log(`${faults.length ? "FAIL" : "ok  "} validator ${path.basename(file)}`);
        for (const fault of faults.slice(0, 10))
            console.log(`     ${fault.code} at ${fault.pointer}: ${fault.message}`);
        failed += faults.length ? 1 : 0;
    }
    return files.length > 0 && failed === 0;
}

main(process.argv.slice(2)).then((passed) => (process.exitCode = passed ? 0 : 1));
