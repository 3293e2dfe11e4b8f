// Usage: node three_retarget.js THREE TAKE.bvh CHARACTER.glb
// Times SkeletonUtils.retargetClip, with the joints paired by name. THREE is the folder of that package.
"use strict";

const fs = require("fs");
const path = require("path");
const {pathToFileURL} = require("url");

async function main([folder, take, character])
{
    const load = (name) => import(pathToFileURL(path.join(folder, "examples/jsm", name)));
    const {BVHLoader} = await load("loaders/BVHLoader.js");
    const {GLTFLoader} = await load("loaders/GLTFLoader.js");
    const {retargetClip} = await load("utils/SkeletonUtils.js");
    const source = new BVHLoader().parse(fs.readFileSync(take, "utf8"));
    const gltf = await new GLTFLoader().parseAsync(new Uint8Array(fs.readFileSync(character)).buffer, "");
    const target = gltf.scene.getObjectByProperty("isSkinnedMesh", true);
    const names = Object.fromEntries(target.skeleton.bones.map((bone) => [bone.name, bone.name.replace("mixamorig", "")]));
    const began = performance.now();
    const clip = retargetClip(target, source.skeleton, source.clip, {hip: "Hips", names});
    console.log(`timed ${clip.tracks[0].times.length} frames in ${(performance.now() - began) / 1000} s`);
}

main(process.argv.slice(2));
