// Usage: node in_three_vrm.js [AVATAR MOTION.vrma POSITIONS.csv INFO.json]...
// Plays each motion on its avatar with @pixiv/three-vrm-animation, and fails unless the head, the hands and the feet are
// where Marey has them. An AVATAR that is a .vrma stands for one with just that file's skeleton.
"use strict";

const fs = require("fs");
const path = require("path");
const {pathToFileURL} = require("url");

const tolerance = 0.002; // Metres.
const parts = {head: "head", leftHand: "left hand", rightHand: "right hand", leftFoot: "left ankle", rightFoot: "right ankle"};

const load = (name) => import(pathToFileURL(path.join(process.env.NODE_PATH, name)));

function avatarFrom(glb)
{
    const {asset, nodes, scenes, extensions} = JSON.parse(glb.toString("utf8", 20, 20 + glb.readUInt32LE(12)));
    const meta = {name: "skeleton", authors: [], licenseUrl: "https://vrm.dev/licenses/1.0/"};
    return JSON.stringify({asset, nodes, scenes, extensionsUsed: ["VRMC_vrm"], extensions: {VRMC_vrm: {...extensions.VRMC_vrm_animation, meta}}});
}

async function main(files)
{
    const three = await load("three/build/three.module.js");
    const {GLTFLoader} = await load("three/examples/jsm/loaders/GLTFLoader.js");
    const {VRMLoaderPlugin} = await load("@pixiv/three-vrm/lib/three-vrm.module.js");
    const {VRMAnimationLoaderPlugin, createVRMAnimationClip} = await load("@pixiv/three-vrm-animation/lib/three-vrm-animation.module.js");
    // Node.js cannot decode images, which move no joint.
    const loader = new GLTFLoader()
        .register((parser) => ({name: "no_textures", beforeRoot: () => void (parser.assignTexture = () => Promise.resolve(null))}))
        // three-vrm binds tracks by name, so it moves only one of an avatar's unnamed bones.
        .register((parser) => ({name: "names", beforeRoot: () => parser.json.nodes.forEach((node, at) => (node.name ||= `node${at}`))}))
        .register((parser) => new VRMLoaderPlugin(parser))
        .register((parser) => new VRMAnimationLoaderPlugin(parser));
    const open = async (data) => (await loader.parseAsync(typeof data === "string" ? data : new Uint8Array(data).buffer, "")).userData;
    console.warn = () => {};
    let failed = 0;
    for (let at = 0; at < files.length; at += 4) {
        const [avatar, motion, table, info] = files.slice(at, at + 4).map((file) => fs.readFileSync(file));
        const {vrm} = await open(files[at].endsWith(".vrma") ? avatarFrom(avatar) : avatar);
        const mixer = new three.AnimationMixer(vrm.scene);
        mixer.clipAction(createVRMAnimationClip((await open(motion)).vrmAnimations[0], vrm)).play();
        const [header, ...rows] = table.toString().trim().split("\n").map((line) => line.split(","));
        const joints = JSON.parse(info).body.parts;
        let error = 0;
        for (const row of rows.slice(0, -1)) {
            mixer.setTime(Number(row[1]));
            vrm.humanoid.update();
            for (const [bone, part] of Object.entries(parts)) {
                const ours = new three.Vector3().fromArray(row.map(Number), header.indexOf(joints[part] + ".x"));
                error = Math.max(error, vrm.humanoid.getRawBoneNode(bone).getWorldPosition(new three.Vector3()).distanceTo(ours));
            }
        }
        console.log(`${error <= tolerance ? "ok  " : "FAIL"} three-vrm ${path.basename(files[at])}: ${(1000 * error).toFixed(2)} mm`);
        failed += error <= tolerance ? 0 : 1;
    }
    return files.length > 0 && failed === 0;
}

main(process.argv.slice(2)).then((passed) => (process.exitCode = passed ? 0 : 1));
