class Towers:
    def tallest(self, heights, K):
        return sorted(heights)[-K]
