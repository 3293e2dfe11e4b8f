<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-marey-scene">
    <comment>Marey scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="marey"/>
    <glob pattern="*.anim"/>
    <!-- Other programs use the extension too. -->
    <magic priority="60">
      <match type="string" offset="0:64" value="&quot;format&quot;: &quot;marey&quot;"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-biovision-hierarchy">
    <comment>BVH motion capture</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.bvh"/>
  </mime-type>
</mime-info>
