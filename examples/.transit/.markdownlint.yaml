# Task files keep the layout that Transit and their authors gave them.
default: false
