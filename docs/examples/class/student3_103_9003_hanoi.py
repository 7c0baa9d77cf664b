def Hanoi(n, source, target, helper):
    if n == 0:
        return
    Hanoi(n - 1, source, helper, target)
    print(f"Move disk {n} from {source} to {target}")
    Hanoi(n - 1, helper, target, source)
