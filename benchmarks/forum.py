"""The stand-in forum that the service rows run against."""

from collections import deque

from tests.forums.standins.xenforo import XenForo


class Forum(XenForo):
    """XenForo, since Discourse cannot list a thread of over 10,000 posts."""

    def __init__(self) -> None:
        super().__init__()
        self.requests = deque(maxlen=0)  # the tests look back at them

    def thread_posts(self, request, topic_id):
        """No post here is held or deleted, so a page is a slice. The tests' way words the whole thread for each."""
        posts = self._topic(topic_id, private=False).posts
        start = (int(request.arg("page", 1)) - 1) * self.per_page
        page = enumerate(map(self._post, posts[start : start + self.per_page]), start)
        return self._paged(request, "posts", list(page), len(posts))
