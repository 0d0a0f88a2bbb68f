"""The motion model: a skill, a goal, z and noise in; a reference motion out."""
