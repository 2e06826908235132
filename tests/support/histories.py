def steps_of(history):
    """Those that lead from its start to its position, read by undoing them."""
    steps = []
    while history.last_step:
        steps.append(history.last_step)
        history = history.undo()
    return steps[::-1]
