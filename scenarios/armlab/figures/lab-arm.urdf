<?xml version="1.0"?>
<!-- A made-up bench arm: six hinges with a spherical wrist, and a gripper whose fingers move together. -->
<robot name="lab_arm">
  <material name="shell"><color rgba="0.86 0.88 0.91 1"/></material>
  <material name="joint"><color rgba="0.92 0.55 0.14 1"/></material>
  <material name="steel"><color rgba="0.29 0.33 0.39 1"/></material>

  <link name="base">
    <visual>
      <origin xyz="0 0 0.01"/>
      <geometry><cylinder radius="0.1" length="0.02"/></geometry>
      <material name="steel"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.05"/>
      <geometry><cylinder radius="0.07" length="0.06"/></geometry>
      <material name="steel"/>
    </visual>
  </link>
  <link name="turret">
    <visual>
      <origin xyz="0 0 0.035"/>
      <geometry><cylinder radius="0.06" length="0.07"/></geometry>
      <material name="shell"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.09"/>
      <geometry><box size="0.08 0.1 0.05"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <link name="upper_arm">
    <visual>
      <origin xyz="0 0 0" rpy="1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.052" length="0.13"/></geometry>
      <material name="joint"/>
    </visual>
    <visual>
      <origin xyz="0 0 0.175"/>
      <geometry><cylinder radius="0.034" length="0.35"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <link name="elbow">
    <visual>
      <origin xyz="0 0 0" rpy="1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.044" length="0.1"/></geometry>
      <material name="joint"/>
    </visual>
    <visual>
      <origin xyz="0.05 0 0" rpy="0 1.5707963267948966 0"/>
      <geometry><cylinder radius="0.031" length="0.1"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <link name="forearm">
    <visual>
      <origin xyz="0.008 0 0" rpy="0 1.5707963267948966 0"/>
      <geometry><cylinder radius="0.034" length="0.016"/></geometry>
      <material name="steel"/>
    </visual>
    <visual>
      <origin xyz="0.1 0 0" rpy="0 1.5707963267948966 0"/>
      <geometry><cylinder radius="0.026" length="0.2"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <link name="wrist">
    <visual>
      <origin xyz="0 0 0" rpy="1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.032" length="0.07"/></geometry>
      <material name="joint"/>
    </visual>
    <visual>
      <origin xyz="0.03 0 0" rpy="0 1.5707963267948966 0"/>
      <geometry><cylinder radius="0.022" length="0.06"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <link name="hand">
    <visual>
      <origin xyz="0.006 0 0" rpy="0 1.5707963267948966 0"/>
      <geometry><cylinder radius="0.028" length="0.012"/></geometry>
      <material name="joint"/>
    </visual>
    <visual>
      <origin xyz="0.024 0 0"/>
      <geometry><box size="0.024 0.08 0.034"/></geometry>
      <material name="steel"/>
    </visual>
  </link>
  <link name="left_finger">
    <visual>
      <origin xyz="0.028 0.004 0"/>
      <geometry><box size="0.056 0.008 0.02"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <link name="right_finger">
    <visual>
      <origin xyz="0.028 -0.004 0"/>
      <geometry><box size="0.056 0.008 0.02"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <link name="tool"/>

  <joint name="waist" type="revolute">
    <parent link="base"/>
    <child link="turret"/>
    <origin xyz="0 0 0.08"/>
    <axis xyz="0 0 1"/>
    <limit lower="-2.97" upper="2.97" effort="50" velocity="2"/>
  </joint>
  <joint name="shoulder" type="revolute">
    <parent link="turret"/>
    <child link="upper_arm"/>
    <origin xyz="0 0 0.12"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.75" upper="1.75" effort="50" velocity="2"/>
  </joint>
  <joint name="elbow_bend" type="revolute">
    <parent link="upper_arm"/>
    <child link="elbow"/>
    <origin xyz="0 0 0.35"/>
    <axis xyz="0 1 0"/>
    <limit lower="-2.4" upper="1.1" effort="50" velocity="2"/>
  </joint>
  <joint name="forearm_roll" type="revolute">
    <parent link="elbow"/>
    <child link="forearm"/>
    <origin xyz="0.1 0 0"/>
    <axis xyz="1 0 0"/>
    <limit lower="-3.05" upper="3.05" effort="50" velocity="2"/>
  </joint>
  <joint name="wrist_bend" type="revolute">
    <parent link="forearm"/>
    <child link="wrist"/>
    <origin xyz="0.2 0 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="-1.9" upper="2.1" effort="50" velocity="2"/>
  </joint>
  <joint name="hand_roll" type="continuous">
    <parent link="wrist"/>
    <child link="hand"/>
    <origin xyz="0.06 0 0"/>
    <axis xyz="1 0 0"/>
  </joint>
  <joint name="grip" type="prismatic">
    <parent link="hand"/>
    <child link="left_finger"/>
    <origin xyz="0.036 0.02 0"/>
    <axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.02" effort="50" velocity="2"/>
  </joint>
  <joint name="grip_mirror" type="prismatic">
    <parent link="hand"/>
    <child link="right_finger"/>
    <origin xyz="0.036 -0.02 0"/>
    <axis xyz="0 1 0"/>
    <limit lower="0" upper="0.02" effort="50" velocity="2"/>
    <mimic joint="grip"/>
  </joint>
  <joint name="tool_mount" type="fixed">
    <parent link="hand"/>
    <child link="tool"/>
    <origin xyz="0.09 0 0"/>
  </joint>
</robot>
