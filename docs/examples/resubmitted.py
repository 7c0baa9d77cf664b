def hanoi(n, source, target, helper):
    if n > 1:
        hanoi(n - 1, source, helper, target)
    print(source, "->", target)
    if n > 1:
        hanoi(n - 1, helper, target, source)


hanoi(3, "A", "C", "B")  # A student's own test call does no harm.
